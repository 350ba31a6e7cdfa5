# find_package(tabard) gives the targets tabard::runtime and tabard::tabard, and the function tabard_add_bundle.
include(${CMAKE_CURRENT_LIST_DIR}/tabard-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/tabard-bundle.cmake)
