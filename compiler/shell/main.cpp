// A step of the build, and no part of the program: writes the manual page and the completions into a folder.
#include <fstream>

#include "shell_files.h"

int main(int argc, char** argv) {
  using namespace tabard;
  if (argc != 2) return 2;
  for (const auto& [name, text] : {std::pair{"/tabard.1", manual_page()},
                                   {"/tabard.bash", bash_completion()},
                                   {"/tabard.zsh", zsh_completion()},
                                   {"/tabard.fish", fish_completion()},
                                   {"/tabard-completion.ps1", powershell_completion()}}) {
    if (!(std::ofstream(std::string(argv[1]) + name) << text << std::flush)) return 2;
  }
}
