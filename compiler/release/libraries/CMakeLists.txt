# Builds, from Debian's source packages as they lie unpacked in SOURCES, the libraries whose own builds cannot
# cross-compile there or make far more than a static library.
cmake_minimum_required(VERSION 3.25)
project(tabard_libraries C CXX)

foreach(package libyaml re2 libzstd zlib minizip utf8proc)
  file(GLOB ${package} ${SOURCES}/${package}-*/debian)
  cmake_path(GET ${package} PARENT_PATH ${package})
endforeach()

function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 its "" "UNDER" "SOURCES;HEADERS;DEFINE")
  list(TRANSFORM its_SOURCES PREPEND ${folder}/)
  list(TRANSFORM its_HEADERS PREPEND ${folder}/)
  file(GLOB sources ${its_SOURCES})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${folder} ${folder}/include)
  target_compile_definitions(${name} PRIVATE ${its_DEFINE})
  install(TARGETS ${name})
  install(FILES ${its_HEADERS} DESTINATION include/${its_UNDER})
endfunction()

library(z ${zlib} SOURCES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c HEADERS zlib.h zconf.h)
library(minizip ${minizip} SOURCES ioapi.c unzip.c zip.c HEADERS ioapi.h unzip.h zip.h UNDER minizip DEFINE NOCRYPT)
target_link_libraries(minizip z)
library(zstd ${libzstd}/lib SOURCES common/*.c compress/*.c decompress/*.c HEADERS zstd.h zstd_errors.h DEFINE ZSTD_DISABLE_ASM)
library(utf8proc ${utf8proc} SOURCES utf8proc.c HEADERS utf8proc.h)
library(yaml ${libyaml} SOURCES src/*.c HEADERS include/yaml.h
        DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
library(re2 ${re2} SOURCES re2/*.cc util/rune.cc util/strutil.cc HEADERS re2/re2.h re2/stringpiece.h UNDER re2)

# These are headers alone, so the installed ones serve.
install(DIRECTORY /usr/include/CLI /usr/include/catch2 /usr/include/rapidjson /usr/include/toml++ DESTINATION include)
install(DIRECTORY /usr/share/cmake/CLI11 DESTINATION share/cmake)
