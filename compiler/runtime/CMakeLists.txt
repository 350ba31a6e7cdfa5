# The runtime is headers alone, and needs nothing else of the project.
add_library(tabard_runtime INTERFACE)
add_library(tabard::runtime ALIAS tabard_runtime)
set_target_properties(tabard_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(tabard_runtime INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(tabard_runtime INTERFACE cxx_std_17)
