add_executable(load_bundle load-bundle/main.cpp)
target_link_libraries(load_bundle PRIVATE tabard::runtime)
tabard_set_warnings(load_bundle)
set_target_properties(load_bundle PROPERTIES CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(cpp-game)
