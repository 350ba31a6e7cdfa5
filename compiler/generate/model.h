// What generated code is made from, whatever its language: an audience's part of the schema, numbered as the runtime's
// binding wants it.
#pragma once

#include <map>

#include "base/embedded_file.h"
#include "database/database.h"
#include "tabard/format.h"

namespace tabard {

struct CodeModel {
  struct Column {
    // Null for a list's or a map's items.
    const Field* field;
    const Type* type;
    runtime::Kind kind;
    std::uint32_t target = 0;
    // What the field is where a bundle lacks it. Absent if the reader has nothing to give: only plain values and empty
    // lists are compiled in.
    Value fallback;
  };
  struct Records {
    const Shape* shape;
    std::uint32_t first_column, column_count;
    // The names of its key's fields, each followed by a comma.
    std::string key;
    // What its identifier is made of.
    std::string type_name() const;
    bool may_be_missing() const { return shape->table == nullptr || shape->table->optional; }
  };

  // The database needs only its literals.
  CodeModel(const Database& database, const std::string& audience);
  std::span<const Column> fields_of(const Records& records) const {
    return std::span(columns).subspan(records.first_column, records.column_count);
  }
  std::vector<std::string> field_names(const Records& records) const;

  std::vector<const Enumeration*> enumerations;
  std::vector<Records> shapes;
  std::vector<Column> columns;
  Arena arena;
};

// By their paths in the output folder.
using GeneratedFiles = std::map<std::string, std::string>;

// `name_space` has `::` or `.` between its parts.
Result<GeneratedFiles> generate_cpp(const CodeModel& model, const std::string& name_space);
Result<GeneratedFiles> generate_csharp(const CodeModel& model, const std::string& name_space);

// Defined in generated code: the files of compiler/runtime.
std::span<const EmbeddedFile> embedded_runtime_files();

}  // namespace tabard
