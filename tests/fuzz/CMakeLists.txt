# One program for each parser, from one source. `./dev fuzz` builds and runs them.
foreach(target xml yaml json csv xlsx lpc json5 toml ini properties tres asset po ftl init expression project bundle)
  add_executable(fuzz_${target} fuzz.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE TABARD_FUZZ_TARGET="${target}"
                             TABARD_EVERY_TYPE="${PROJECT_SOURCE_DIR}/tests/every-type")
  target_link_libraries(fuzz_${target} PRIVATE tabard_cli)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  tabard_set_options(fuzz_${target})
endforeach()
