// A finding as data. Every phase adds to a list of them; only report/ turns them into text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/suggest.h"
#include "diagnostics/built_in.h"
#include "source/position.h"

namespace tabard {

struct Field;
struct Record;
struct Value;

struct Note {
  Range position;
  std::string message;
};

// A value that `check --fix` is to give a field, as content would write it.
struct Fix {
  // Null if the way to the field leads through a null.
  const Record* record = nullptr;
  const Field* field = nullptr;
  std::string value;
  // The one that is meant, where the field is a list or a map.
  const Value* item = nullptr;
};

struct Finding {
  std::string rule;
  Severity severity = Severity::error;
  std::string message;
  // What is underlined.
  Range position;
  std::string help;
  // Where the help suggests a name: what stands at `position`, and what was meant.
  std::string written, meant;
  std::vector<Note> notes;
  std::vector<Fix> fix;

  // The record that it is about, where there is one.
  std::string table;
  std::optional<std::string> key;
  std::string field;
  Position record = Position::none;
  // What tells it from others of its rule, record and field: the items of an `each`, or what was not judged.
  std::string item;
  // Of a rule that runs over a record's parts: where those are written.
  std::vector<Position> parts;
  // How many like findings it stands for.
  std::size_t occurrences = 1;

  Finding& with_help(Help given);
  Finding& with_note(Range at, std::string text);
  Finding& with_length(std::size_t bytes);
};

using Findings = std::vector<Finding>;

Finding& report(Findings& findings, const BuiltIn& kind, Range position, std::string message);
void append(Findings& findings, Findings&& more);
std::size_t count_severity(const Findings& findings, Severity severity);
inline bool has_errors(const Findings& findings) { return count_severity(findings, Severity::error) > 0; }

// It is of a key or a name, wherever that first occurs.
inline bool is_about_item_alone(const Finding& finding) {
  return finding.rule == built_in::unresolved.id || finding.rule == built_in::unselected.id;
}

class SourceSet;
// Sorts by file and position, and drops repeats: one mistake that many records inherit is one finding.
void put_in_order(Findings& findings, const SourceSet& sources);

}  // namespace tabard
