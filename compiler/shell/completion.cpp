#include <fmt/format.h>

#include "base/file_finder.h"
#include "base/text.h"
#include "cli/command.h"
#include "driver/packs.h"
#include "project/project_files.h"
#include "schema/schema.h"
#include "shell_files.h"

namespace tabard {
namespace {

// The words that an option's value may be; none where it is a path or free text.
std::string choices_of(const Option& option) {
  if (option.name() != "--pack") return join(option.choices, " ");
  MemoryFileSystem nothing;
  const PackFileSystem files(nothing);
  return join(names_of(FileFinder(files).entries(std::string(built_in_packs))), " ");
}

std::string option_names(const Command& command) {
  std::string names = "--help";
  for (const Option& option : command.options) {
    if (!option.is_positional()) names += " " + option.name();
  }
  return names;
}

std::string single_quoted(std::string_view text) { return "'" + replace_all(text, "'", "'\\''") + "'"; }

}  // namespace

std::string bash_completion() {
  std::string values;
  std::string options;
  for (const Command& command : commands()) {
    for (const Option& option : command.options) {
      if (const std::string choices = choices_of(option); !choices.empty())
        values += fmt::format("    '{} {}') words='{}' ;;\n", command.name, option.name(), choices);
    }
    options += fmt::format("    '{} '*) [[ $word == -* ]] && words='{}' ;;\n", command.name, option_names(command));
  }
  return fmt::format(R"(# Completion of tabard's commands and options for bash. Anything else is completed as a path.
_tabard() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}{}  esac
  ((COMP_CWORD == 1)) && words='{} --help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _tabard tabard
)",
                     values, options, join(names_of(commands()), " "));
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += " " + single_quoted(command.name + ":" + command.help);
    cases += "  " + command.name + ") _arguments '*:path:_files'";
    for (const Option& option : command.options) {
      const std::string choices = choices_of(option);
      const std::string value =
          option.value.empty() ? "" : ":" + option.value + (choices.empty() ? ":_files" : ":(" + choices + ")");
      if (!option.is_positional()) {
        cases += " \\\n    " + single_quoted((option.use == Option::Use::repeatable ? "*" : "") + option.name() + "[" +
                                             replace_all(option.help, "]", "\\]") + "]" + value);
      }
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef tabard
local -a names=({} )
if ((CURRENT == 2)); then
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_completion() {
  std::string text;
  for (const Command& command : commands()) {
    text += fmt::format("complete -c tabard -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                        single_quoted(command.help));
    for (const Option& option : command.options) {
      if (option.is_positional()) continue;
      const std::string choices = choices_of(option);
      std::string takes = option.value.empty() ? "" : " -r";
      if (!choices.empty()) takes = " -x -a " + single_quoted(choices);
      text += fmt::format("complete -c tabard -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n", command.name,
                          option.name().substr(2), takes, single_quoted(option.help));
    }
  }
  return text;
}

std::string powershell_completion() {
  std::string words = fmt::format("        '' = '{} --help --version'\n", join(names_of(commands()), " "));
  for (const Command& command : commands()) {
    for (const Option& option : command.options) {
      if (const std::string choices = choices_of(option); !choices.empty())
        words += fmt::format("        '{} {}' = '{}'\n", command.name, option.name(), choices);
    }
    words += fmt::format("        '{}' = '{}'\n", command.name, option_names(command));
  }
  return fmt::format(
      R"ps(# Completion of tabard's commands and options for PowerShell. Anything else is completed as a path.
# Put a dot, a space and this file's path on a line of $PROFILE.
Register-ArgumentCompleter -Native -CommandName tabard, tabard.exe -ScriptBlock {{
    param($word, $command, $cursor)
    $words = @{{
{}    }}
    $before = @($command.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ "$_" }})
    $key = "$($before[1]) $($before[-1])"
    if ($before.Count -le 1) {{ $key = '' }} elseif ($word -like '-*') {{ $key = $before[1] }}
    if ($words.ContainsKey($key)) {{ -split $words[$key] | Where-Object {{ $_.StartsWith($word) }} }}
}}
)ps",
      words);
}

}  // namespace tabard
