# The warnings of everything that this project compiles.
function(tabard_set_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${TABARD_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /wd4324 /utf-8 /permissive- /bigobj)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # Fused multiply-add would make computed reals, and so bundles, differ between processors.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers -ffp-contract=off)
    target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    # g++ 12 sees overlapping copies in `"text" + std::string` (GCC bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    # g++ clears a hundred bytes, as of each node that is read, with an instruction that takes long to start.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
    endif()
    # g++ 13 sees writes out of bounds where a vector is only shrunk.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
      target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overflow)
    endif()
    # Clang reports what libstdc++ 12 uses inside std::stable_sort as deprecated.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  endif()
endfunction()

function(tabard_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  tabard_set_warnings(${target})
endfunction()

# Makes the folder compiler/<name> a library that may use the phases in AFTER and the libraries in USES.
#
# compiler/ is on nobody's include path. Each phase gets a folder of one-line headers that forward to its own, and
# passes that on to those that link it, so including a later phase fails to compile.
function(tabard_add_phase name)
  cmake_parse_arguments(PARSE_ARGV 1 phase "" "" "AFTER;USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.h)
  set(include_folder ${CMAKE_CURRENT_BINARY_DIR}/include/${name})
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${include_folder}/${header} CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
  endforeach()
  list(TRANSFORM phase_AFTER PREPEND tabard_)
  add_library(tabard_${name} STATIC ${sources})
  target_include_directories(tabard_${name} PUBLIC ${include_folder})
  target_link_libraries(tabard_${name} PUBLIC ${phase_AFTER} PRIVATE fmt::fmt ${phase_USES})
  set_target_properties(tabard_${name} PROPERTIES UNITY_BUILD ${TABARD_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  tabard_set_options(tabard_${name})
endfunction()

# Gives a phase the function `name`, which returns the files of `folder` that match the globs that follow.
function(tabard_embed phase name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${globs})
  list(TRANSFORM files PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  list(JOIN files "|" joined)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DFILES=${joined} -DFUNCTION=${name} -DOUTPUT=${output} -P ${script}
    DEPENDS ${paths} ${script} VERBATIM)
  target_sources(tabard_${phase} PRIVATE ${output})
endfunction()
