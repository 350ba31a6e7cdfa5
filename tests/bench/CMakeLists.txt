# The benchmark's own programs, which need FlatBuffers. `./dev bench` installs that, and runs them through run.py.
find_program(TABARD_FLATC flatc)
find_path(TABARD_FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h)
if(NOT TABARD_FLATC OR NOT TABARD_FLATBUFFERS_INCLUDE)
  return()
endif()

set(code ${CMAKE_CURRENT_BINARY_DIR}/bench-code)
add_custom_command(OUTPUT ${code}/weapons_generated.h ${code}/game.h
  COMMAND ${TABARD_FLATC} --cpp -o ${code} ${CMAKE_CURRENT_SOURCE_DIR}/weapons.fbs
  COMMAND tabard generate ${CMAKE_CURRENT_SOURCE_DIR} --language cpp --output ${code} --quiet
  DEPENDS tabard weapons.fbs tabard.yaml VERBATIM)

add_executable(bench_access access.cpp ${code}/weapons_generated.h ${code}/game.h)
target_include_directories(bench_access SYSTEM PRIVATE ${code} ${TABARD_FLATBUFFERS_INCLUDE})
tabard_set_options(bench_access)

add_executable(bench_yaml_events yaml_events.cpp)
target_link_libraries(bench_yaml_events PRIVATE yaml-cpp::yaml-cpp)
tabard_set_options(bench_yaml_events)

add_executable(bench_mapped mapped.cpp)
target_link_libraries(bench_mapped PRIVATE tabard::runtime)
tabard_set_options(bench_mapped)

add_custom_target(bench DEPENDS tabard bench_access bench_mapped bench_yaml_events)
