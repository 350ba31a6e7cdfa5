# `cmake --install`, and `cpack` for a Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/tabard)
install(TARGETS tabard_runtime EXPORT tabard-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET tabard)
  install(TARGETS tabard EXPORT tabard-targets)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/compiler/runtime/tabard TYPE INCLUDE)
install(EXPORT tabard-targets NAMESPACE tabard:: DESTINATION ${package_folder})
write_basic_package_version_file(tabard-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/tabard-config.cmake ${CMAKE_CURRENT_LIST_DIR}/tabard-bundle.cmake
              ${PROJECT_BINARY_DIR}/tabard-config-version.cmake DESTINATION ${package_folder})
# Side by side, so that their links hold.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/samples ${PROJECT_SOURCE_DIR}/content TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/schemas/README.md ${PROJECT_SOURCE_DIR}/schemas/tabard.schema.json
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/schemas)

install(FILES ${PROJECT_SOURCE_DIR}/schemas/tabard.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/tabard)
if(TARGET tabard_shell_files)
  set(written ${PROJECT_BINARY_DIR}/compiler/shell)
  install(FILES ${written}/tabard.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${written}/tabard.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME tabard)
  install(FILES ${written}/tabard.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _tabard)
  install(FILES ${written}/tabard.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  install(FILES ${written}/tabard-completion.ps1 DESTINATION ${CMAKE_INSTALL_DATADIR}/tabard)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tabard maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
