// What a shell and `man` know of the command line.
#pragma once

#include <string>

namespace tabard {

std::string manual_page();
std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();
std::string powershell_completion();

}  // namespace tabard
