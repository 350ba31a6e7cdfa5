// Going to what a name stands for, finding what names a record, and listing records.
#pragma once

#include "editor/open_project.h"

namespace tabard {

// A reference's target, a parent, the record that a patch is of, an asset, or what a name in an expression declares.
std::vector<FileSpan> find_definitions(const Question& question);
// Patches are among them, and with `has_definition` the record itself.
std::vector<FileSpan> find_references(const Question& question, bool has_definition);

struct RecordSymbol {
  std::string name, table, path;
  TextSpan whole, key;
};
std::vector<RecordSymbol> symbols_of_file(const Question& question);
// Those whose names have the letters of `query` in order; of very many, the best.
std::vector<RecordSymbol> search_symbols(OpenProject& project, std::string_view query);

}  // namespace tabard
