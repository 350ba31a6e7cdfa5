// A command's options as data, and what it is given when it runs. Only arguments.cpp sees CLI11.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/file_system.h"

namespace tabard {

enum class Exit : std::uint8_t { clean, findings, not_done };

// The world outside, so that tests can run the whole program in memory.
struct Console {
  FileSystem& files;
  std::string working_folder;
  std::function<void(std::string_view)> out, error;
  bool shows_colour = false;
  bool shows_progress = false;
  // Fills the buffer from standard input, and returns how much of it that was: less only at the end. May be empty.
  std::function<std::size_t(std::span<char>)> in;
};

struct Option {
  enum class Use : std::uint8_t { optional, required, repeatable };
  // `--jobs`, `-o,--output`, or `PROJECT` for a positional one.
  std::string names;
  // What its value is called; empty for a flag.
  std::string value;
  std::string help;
  Use use = Use::optional;
  // The first is the default.
  std::vector<std::string> choices;

  // The last of the names, by which Arguments knows it.
  std::string name() const { return names.substr(names.find(',') + 1); }
  bool is_positional() const { return !names.starts_with('-'); }
};

struct Arguments {
  std::map<std::string, std::vector<std::string>> values;

  const std::vector<std::string>& all(const std::string& name) const;
  bool has(const std::string& name) const { return !all(name).empty(); }
  // Empty if it is not given.
  std::string operator[](const std::string& name) const { return has(name) ? all(name).back() : ""; }
};

struct Command {
  std::string name, help;
  std::vector<Option> options;
  Exit (*run)(const Arguments&, Console&);
};

// Each is in a file of its name.
Command check_command();
Command build_command();
Command dump_command();
Command inspect_command();
Command generate_command();
Command eval_command();
Command show_command();
Command diff_command();
Command try_command();
Command tune_command();
Command report_command();
Command explain_command();
Command test_command();
Command init_command();
Command lsp_command();

const std::vector<Command>& commands();
inline constexpr const char* program_summary =
    "Checks game content against a schema and balance rules, and compiles it to a bundle.";
inline constexpr const char* exit_summary =
    "0 clean; 1 findings, failed examples or a damaged bundle; 2 the job could not be done.";

// `arguments` are those after the program's name.
Exit run_command_line(const std::vector<std::string>& arguments, Console& console);

// Says on standard error why the job could not be done.
Exit refuse(Console& console, const std::string& reason, Exit exit = Exit::not_done);

}  // namespace tabard
