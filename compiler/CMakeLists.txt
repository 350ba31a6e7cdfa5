include(cmake/phase.cmake)

find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(rapidjson REQUIRED IMPORTED_TARGET RapidJSON)
if(NOT TARGET yaml-cpp::yaml-cpp) # Its name before 0.8.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

tabard_add_phase(base USES Threads::Threads PkgConfig::re2)
tabard_add_phase(source AFTER base USES Iconv::Iconv)
tabard_add_phase(diagnostics AFTER source)
