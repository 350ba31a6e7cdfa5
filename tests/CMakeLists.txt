find_package(Catch2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(rapidjson REQUIRED IMPORTED_TARGET RapidJSON)

set(TABARD_OUTSIDE ${PROJECT_SOURCE_DIR}/../shared/outside CACHE PATH "Other people's content; its tests are skipped without it")

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp cases/*.cpp outside/*.cpp)
add_executable(tabard_tests ${sources})
target_include_directories(tabard_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tabard_tests PRIVATE tabard_cli Catch2::Catch2 PkgConfig::rapidjson)
target_compile_definitions(tabard_tests PRIVATE TABARD_ROOT="${PROJECT_SOURCE_DIR}" TABARD_OUTSIDE="${TABARD_OUTSIDE}")
tabard_set_options(tabard_tests)
# Optimising Catch2's macros takes longer than running them.
target_compile_options(tabard_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

foreach(group unit cases outside)
  add_test(NAME ${group} COMMAND tabard_tests [${group}])
endforeach()
if(NOT EXISTS ${TABARD_OUTSIDE})
  message(STATUS "${TABARD_OUTSIDE} is absent, so the tests on outside content will be skipped")
endif()
# Debian's openpyxl belongs to Debian's Python, whatever comes first on the path.
find_program(TABARD_PYTHON NAMES python3 python HINTS /usr/bin REQUIRED)
add_test(NAME workbooks COMMAND ${TABARD_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/outside/workbooks.py $<TARGET_FILE:tabard> ${TABARD_OUTSIDE}/workbooks)
set_tests_properties(outside workbooks PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
