#include <fmt/format.h>

#include "base/text.h"
#include "cli/command.h"
#include "shell_files.h"

namespace tabard {
namespace {

std::string roff(std::string_view text) { return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"); }

std::string synopsis(const Command& command) {
  std::string line = "tabard " + command.name;
  for (const Option& option : command.options) {
    const std::string words = option.is_positional() ? option.names : option.name() + " " + option.value;
    if (option.use == Option::Use::required) {
      line += " " + words;
    } else if (option.is_positional()) {
      line += " [" + words + "]";
    }
  }
  return line;
}

std::string describe(const Option& option) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}.{}\n", roff(replace_all(option.names, ",", ", ")),
                     option.is_positional() ? "" : roff(option.value), roff(option.help),
                     option.choices.empty() ? "" : roff(": " + join(option.choices, ", ")),
                     option.use == Option::Use::repeatable ? " It may be given several times." : "");
}

}  // namespace

std::string manual_page() {
  std::string page = fmt::format(
      ".TH TABARD 1 \"\" \"tabard {}\"\n.nh\n.ad l\n.SH NAME\ntabard \\- a compiler and validator for game content\n"
      ".SH SYNOPSIS\n.B tabard\n.I COMMAND\n[\\fIOPTION\\fR...]\n.SH DESCRIPTION\n{}\n"
      "Of an option's choices, the first is the default.\n.SH COMMANDS\n",
      TABARD_VERSION, program_summary);
  for (const Command& command : commands()) {
    page += fmt::format(".SS \"{}\"\n{}.\n", roff(synopsis(command)), roff(command.help));
    for (const Option& option : command.options) page += describe(option);
  }
  return page + fmt::format(
                    ".SH EXIT STATUS\n{}\n.SH ENVIRONMENT\n.TP\n.B NO_COLOR\nUnless it is empty, \\fB\\-\\-color "
                    "auto\\fR gives no "
                    "colour.\n.SH SEE ALSO\nThe manual, which starts at \\fIshare/doc/tabard/README.md\\fR where "
                    "tabard is installed.\n",
                    exit_summary);
}

}  // namespace tabard
