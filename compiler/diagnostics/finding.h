// A finding as data. Every phase adds to a list of them; only report/ turns them into text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnostics/built_in.h"
#include "source/position.h"

namespace tabard {

struct Note {
  Position position = Position::none;
  std::string message;
};

// A new value for `check --fix` to write in place of the one at `position`.
struct Edit {
  Position position = Position::none;
  std::string value;
  // Why it cannot be made, if that is already known.
  std::string refusal;
};

struct Finding {
  std::string rule;
  Severity severity = Severity::error;
  std::string message;
  Position position = Position::none;
  // The bytes to underline; 0 leaves it to the file's format to say where the value ends.
  std::uint32_t length = 0;
  std::string help;
  std::vector<Note> notes;
  std::vector<Edit> fix;

  // The record that it is about, where there is one.
  std::string table;
  std::optional<std::string> key;
  std::string field;
  Position record = Position::none;

  Finding& with_help(std::string text);
  Finding& with_note(Position at, std::string text);
  Finding& with_length(std::size_t bytes);
};

using Findings = std::vector<Finding>;

Finding& report(Findings& findings, const BuiltIn& kind, Position position, std::string message);
void append(Findings& findings, Findings&& more);
std::size_t count_severity(const Findings& findings, Severity severity);
inline bool has_errors(const Findings& findings) { return count_severity(findings, Severity::error) > 0; }

class SourceSet;
// Sorts by file and position, and drops repeats: one mistake that many records inherit is one finding.
void put_in_order(Findings& findings, const SourceSet& sources);

}  // namespace tabard
