// What generated code is made from, whatever its language: an audience's part of the schema, numbered as the runtime's
// binding wants it.
#pragma once

#include <map>
#include <set>

#include "base/embedded_file.h"
#include "database/database.h"
#include "tabard/format.h"

namespace tabard {

struct CodeModel {
  // A value in a default. Its parts are a list's items, a map's values and keys in turn, a record's fields, or a
  // reference's key.
  struct Literal {
    const Type* type;
    Value value;
    std::vector<Literal> parts;

    // A string, an enum's member, or the unique field that a reference goes by.
    std::optional<std::string> text() const;
  };
  struct Column {
    // Null for a list's or a map's items.
    const Field* field;
    const Type* type;
    runtime::Kind kind;
    std::uint32_t target = 0;
    // What the field is where a bundle lacks it, if the reader has something to give.
    std::optional<Literal> fallback;

    // The same, where that is one value or an empty list, which code can spell out; absent otherwise.
    Value plain_fallback() const;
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
  std::vector<const Column*> key_of(const Records& records) const;
  // What a reference is written as, however many references lead there; null if that is no one field.
  const Column* written_as(const Column& reference) const;
  // The numbers of the tables that a column may refer to, at any depth.
  std::set<std::uint32_t> targets_of(const Column& column) const;

  std::vector<const Enumeration*> enumerations;
  std::vector<Records> shapes;
  std::vector<Column> columns;
  Arena arena;
};

// The defaults that are no plain value, as C++ and C# have them: in one array, where parts lie together.
struct FlatLiterals {
  struct Entry {
    const CodeModel::Literal* literal;
    std::uint64_t cell;
    std::size_t first_part = 0;
  };

  explicit FlatLiterals(const CodeModel& model);

  std::vector<Entry> entries;
  // By column, from 1; 0 where it has none.
  std::vector<std::size_t> numbers;
};

// By their paths in the output folder.
using GeneratedFiles = std::map<std::string, std::string>;

// `name_space` has `::` or `.` between its parts.
Result<GeneratedFiles> generate_cpp(const CodeModel& model, const std::string& name_space);
Result<GeneratedFiles> generate_csharp(const CodeModel& model, const std::string& name_space);
Result<GeneratedFiles> generate_lua(const CodeModel& model, const std::string& name_space);
Result<GeneratedFiles> generate_typescript(const CodeModel& model, const std::string& name_space);

struct BackEnd {
  std::string name, usual_namespace;
  // Of the file that is named after the namespace's last part.
  std::string extension;
  Result<GeneratedFiles> (*generate)(const CodeModel&, const std::string&);
};
const std::vector<BackEnd>& back_ends();

// Defined in generated code: the files of compiler/runtime.
std::span<const EmbeddedFile> embedded_runtime_files();

}  // namespace tabard
