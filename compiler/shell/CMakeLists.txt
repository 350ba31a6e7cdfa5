# The manual page and the shells' completions, written from the commands' own options whenever the program is built.
add_executable(tabard_shell_writer main.cpp completion.cpp manual_page.cpp)
target_link_libraries(tabard_shell_writer PRIVATE tabard_cli fmt::fmt)
tabard_set_options(tabard_shell_writer)

set(files tabard.1 tabard.bash tabard.zsh tabard.fish tabard-completion.ps1)
add_custom_command(OUTPUT ${files} COMMAND tabard_shell_writer ${CMAKE_CURRENT_BINARY_DIR} DEPENDS tabard_shell_writer VERBATIM)
add_custom_target(tabard_shell_files DEPENDS ${files})
add_dependencies(tabard tabard_shell_files)
