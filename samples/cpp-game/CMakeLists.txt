# A game's own build. It needs an installed tabard; in a copy, point CONTENT and ARMOURY at its projects.
cmake_minimum_required(VERSION 3.25)
project(cpp_game LANGUAGES CXX)
set(CONTENT ${CMAKE_CURRENT_SOURCE_DIR}/../../content CACHE PATH "The folder of the content projects")
set(ARMOURY ${CMAKE_CURRENT_SOURCE_DIR}/../armoury CACHE PATH "The project of the shop's items")

if(NOT TARGET tabard::tabard)
  find_package(tabard 1 REQUIRED)
endif()
tabard_add_bundle(dungeon PROJECT ${CONTENT}/dungeon-master)
tabard_add_bundle(alliance PROJECT ${CONTENT}/ja2)
tabard_add_bundle(armoury PROJECT ${ARMOURY})

add_executable(cpp_game main.cpp)
target_link_libraries(cpp_game PRIVATE dungeon alliance armoury)
