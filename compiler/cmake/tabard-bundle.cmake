# tabard_add_bundle(<name> PROJECT <folder> [PACK <pack>...] [OUTPUT <file>] [FOR <audience>] [NAMESPACE <namespace>]
#                   [LAYER <folder>...] [SET <name>=<value>...] [COMPRESS] [EMBED_ASSETS])
#
# Builds the project's bundle, by default <name>.tbd in the current binary folder, and its C++ reader. Link <name> to
# include "<namespace>.h"; the namespace is by default <name>. The target's TABARD_BUNDLE property is the bundle's path.
function(tabard_add_bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 bundle "COMPRESS;EMBED_ASSETS" "PROJECT;OUTPUT;FOR;NAMESPACE" "PACK;LAYER;SET")
  if(NOT bundle_PROJECT OR bundle_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tabard_add_bundle(${name}) needs PROJECT, and does not know: ${bundle_UNPARSED_ARGUMENTS}")
  endif()
  set(tabard tabard::tabard)
  if(NOT TARGET tabard::tabard)
    find_program(TABARD_EXECUTABLE tabard DOC "The compiler, where only tabard's runtime is configured" NO_CMAKE_FIND_ROOT_PATH)
    if(NOT TABARD_EXECUTABLE)
      message(FATAL_ERROR "tabard_add_bundle(${name}) needs the compiler: put `tabard` on the path, or set TABARD_EXECUTABLE")
    endif()
    set(tabard ${TABARD_EXECUTABLE})
  endif()
  if(NOT bundle_OUTPUT)
    set(bundle_OUTPUT ${name}.tbd)
  endif()
  if(NOT bundle_NAMESPACE)
    string(MAKE_C_IDENTIFIER ${name} bundle_NAMESPACE)
  endif()
  cmake_path(ABSOLUTE_PATH bundle_PROJECT BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} NORMALIZE)
  cmake_path(ABSOLUTE_PATH bundle_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  set(code ${CMAKE_CURRENT_BINARY_DIR}/${name}-code)
  string(REGEX REPLACE ".*::" "" header ${bundle_NAMESPACE})
  set(header ${code}/${header}.h)

  list(TRANSFORM bundle_PACK PREPEND --pack=)
  set(common ${bundle_PROJECT} ${bundle_PACK} --quiet)
  if(bundle_FOR)
    list(APPEND common --for ${bundle_FOR})
  endif()
  list(TRANSFORM bundle_LAYER PREPEND --layer=)
  list(TRANSFORM bundle_SET PREPEND --set=)
  set(options ${bundle_LAYER} ${bundle_SET})
  if(bundle_COMPRESS)
    list(APPEND options --compress)
  endif()
  if(bundle_EMBED_ASSETS)
    list(APPEND options --embed-assets)
  endif()
  # tabard leaves an unchanged file untouched. Ninja remembers that it is up to date, but Make would try for ever.
  set(settle true)
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    set(settle touch)
  endif()

  add_custom_command(OUTPUT ${bundle_OUTPUT}
    COMMAND ${tabard} build ${common} ${options} --output ${bundle_OUTPUT} --depfile ${code}/bundle.d
    COMMAND ${CMAKE_COMMAND} -E ${settle} ${bundle_OUTPUT}
    DEPENDS ${tabard} DEPFILE ${code}/bundle.d WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Building the bundle ${name}" VERBATIM)
  add_custom_command(OUTPUT ${header}
    COMMAND ${tabard} generate ${common} --language cpp --namespace ${bundle_NAMESPACE} --output ${code} --depfile ${code}/code.d
    COMMAND ${CMAKE_COMMAND} -E ${settle} ${header}
    DEPENDS ${tabard} DEPFILE ${code}/code.d WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating the reader of ${name}" VERBATIM)
  add_custom_target(${name}-files ALL DEPENDS ${bundle_OUTPUT} ${header})

  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}-files)
  target_include_directories(${name} INTERFACE ${code})
  target_link_libraries(${name} INTERFACE tabard::runtime)
  set_target_properties(${name} PROPERTIES TABARD_BUNDLE ${bundle_OUTPUT})
  if(bundle_COMPRESS)
    find_library(TABARD_ZSTD_LIBRARY zstd REQUIRED)
    find_path(TABARD_ZSTD_INCLUDE zstd.h REQUIRED)
    target_compile_definitions(${name} INTERFACE TABARD_USE_ZSTD)
    target_include_directories(${name} INTERFACE ${TABARD_ZSTD_INCLUDE})
    target_link_libraries(${name} INTERFACE ${TABARD_ZSTD_LIBRARY})
  endif()
endfunction()
