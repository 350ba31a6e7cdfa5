// The schema as the Lua and JavaScript runtimes take it: nested arrays, which differ only in their punctuation.
#pragma once

#include "generate/model.h"

namespace tabard {

struct ScriptSyntax {
  std::string_view open, close;
  std::string (*string)(std::string_view);
  // Of an integer that a double cannot hold, from its digits.
  std::string (*wide)(const std::string&);
};

// `[shapes, columns, enumerations]`; the runtimes say what each holds.
std::string script_schema(const CodeModel& model, const ScriptSyntax& syntax);

// Its `min` and `max`, or its width, keep an integer within what a double holds exactly.
bool fits_double(const CodeModel::Column& column);
// What a member that only a newer bundle has reads as.
std::string unrecognised_member(const Enumeration& enumeration);

// The names of the enumerations' types, then the shapes', and then the tables'.
struct ScriptTypeNames {
  ScriptTypeNames(const CodeModel& model, std::set<std::string> taken);
  std::vector<std::string> enumerations, shapes, tables;
};

// A runtime's text, with `schema` for its line that holds `marker`.
std::string with_schema(std::string_view runtime_path, std::string_view marker, const std::string& schema);

}  // namespace tabard
