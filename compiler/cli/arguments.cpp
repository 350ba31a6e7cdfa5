// Parses the command line. CLI11's header is slow to compile, so this is the only file that includes it.
#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/numbers.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cli/command.h"

namespace tabard {
namespace {

constexpr const char* version = "tabard " TABARD_VERSION;

// Put before an argument such as `-x + 1`, which CLI11 would take for an option.
constexpr char shield = '\x01';

bool is_expression(const std::string& argument) {
  return argument.size() > 2 && argument[0] == '-' && argument[1] != '-' &&
         (!is_letter(argument[1]) || argument.find_first_of(" (") != npos);
}

void declare(const Option& option, CLI::App& app, Arguments& arguments) {
  std::vector<std::string>& values = arguments.values[option.name()];
  if (option.value.empty()) {
    app.add_flag_callback(option.names, [&values] { values.emplace_back(); }, option.help);
    return;
  }
  const auto store = [&values](const CLI::results_t& results) {
    for (const std::string& result : results) values.push_back(result.substr(result.starts_with(shield) ? 1 : 0));
    return true;
  };
  const bool is_positional = option.is_positional();
  CLI::Option* declared =
      app.add_option(option.names, store,
                     option.help + (option.choices.empty() ? "" : ": " + join(option.choices, ", ")))
          ->type_name(is_positional ? "" : option.value)
          ->required(option.use == Option::Use::required);
  if (!is_positional) declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

std::string check_values(const Command& command, Arguments& arguments) {
  for (const Option& option : command.options) {
    std::vector<std::string>& values = arguments.values[option.name()];
    if (option.choices.empty()) continue;
    if (values.empty()) values.push_back(option.choices[0]);
    if (std::ranges::count(option.choices, values.back()) == 0) {
      return quote(option.name()) + " cannot be " + quote(values.back()) + "; " +
             suggest_or_list(values.back(), option.choices).text;
    }
  }
  const std::int64_t jobs = arguments.has("--jobs") ? parse_integer(arguments["--jobs"]).value_or(0) : 1;
  return jobs >= 1 && jobs <= 1024 ? "" : "`--jobs` takes a whole number from 1 to 1024";
}

std::string describe_extra(const std::string& extra, const Command* command) {
  std::vector<std::string> known;
  for (const Command& one : commands()) {
    if (command == nullptr) known.push_back(one.name);
  }
  for (const Option& option : command != nullptr ? command->options : std::vector<Option>())
    known.push_back(option.name());
  const std::string help = did_you_mean(extra.substr(0, extra.find('=')), known).text;
  const char* what = command == nullptr ? "there is no command " : "one argument too many: ";
  if (extra.starts_with('-')) what = "there is no option ";
  return what + quote(extra) + (help.empty() ? "" : "; " + help);
}

}  // namespace

Exit run_command_line(const std::vector<std::string>& arguments, Console& console) {
  CLI::App app(program_summary, "tabard");
  app.allow_extras()->allow_windows_style_options(false)->require_subcommand(0, 1)->set_version_flag("--version",
                                                                                                     version);
  app.footer(std::string("Exit status: ") + exit_summary);
  std::vector<Arguments> given(commands().size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    CLI::App& subcommand = *app.add_subcommand(commands()[i].name, commands()[i].help);
    subcommand.set_version_flag("--version", version);
    for (const Option& option : commands()[i].options) declare(option, subcommand, given[i]);
  }
  // Options such as `--color` may also stand before the command.
  std::vector<std::string> words = arguments;
  const auto is_command = [](const std::string& word) {
    return std::ranges::count(commands(), word, &Command::name) > 0;
  };
  if (const auto name = std::ranges::find_if(words, is_command); name != words.end() && words[0].starts_with('-'))
    std::rotate(words.begin(), name, name + 1);
  const auto named = std::ranges::find(commands(), words.empty() ? "" : words[0], &Command::name);
  const Command* command = named != commands().end() ? &*named : nullptr;
  for (std::string& word : words) {
    if (is_expression(word)) word.insert(0, 1, shield);
  }
  std::ranges::reverse(words);

  std::string problem;
  try {
    app.parse(words);
  } catch (const CLI::CallForVersion&) {
    console.out(std::string(version) + "\n");
    return Exit::clean;
  } catch (const CLI::Success&) {
    console.out(app.help());
    return Exit::clean;
  } catch (const CLI::ParseError& error) {
    problem = error.what();
  }
  std::vector<std::string> extras = app.remaining(true);
  std::erase(extras, "--");
  if (!extras.empty()) problem = describe_extra(extras[0], command);
  if (command == nullptr && problem.empty()) {
    console.error(app.help());
    return Exit::not_done;
  }
  if (problem.empty()) {
    Arguments& its_arguments = given[static_cast<std::size_t>(named - commands().begin())];
    problem = check_values(*command, its_arguments);
    if (problem.empty()) return command->run(its_arguments, console);
  }
  refuse(console, problem);
  console.error("See `tabard " + (command != nullptr ? command->name + " " : "") + "--help`.\n");
  return Exit::not_done;
}

}  // namespace tabard
