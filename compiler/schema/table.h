// Tables, nested types and their fields, as the project file declares them.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/numbers.h"
#include "base/pattern.h"
#include "read/reader.h"
#include "schema/expression.h"

namespace tabard {

// `min` or `max`. It is whole, if it can be, since a double cannot hold every integer.
struct Bound {
  std::string text;
  double real = 0;
  WholeNumber whole;
};

// The audiences that may see something. Everybody, if there is no list.
using Audiences = std::optional<std::vector<std::string>>;
bool is_visible(const Audiences& only, const std::string& audience);

// Params and functions' arguments are fields too, of shapes that no file fills.
struct Field {
  std::string name, doc;
  Range position;
  const Shape* owner = nullptr;
  // Among its shape's fields, and among all of the schema's.
  std::uint32_t index = 0, id = 0;
  // Null for a computed field until it is inferred.
  const Type* type = nullptr;

  std::vector<Path> from;
  const Node* default_value = nullptr;
  // Of a param: its default in the file that introduced it.
  const Node* first_default = nullptr;
  std::vector<std::string> none;
  std::optional<Pattern> extract;
  std::string split;
  std::string root;

  std::optional<Bound> min, max;
  std::optional<Pattern> pattern;
  std::optional<std::size_t> min_items, max_items;
  bool unique = false, acyclic = false;

  const Field* item_key = nullptr;
  bool appends = false;
  bool inherits = true;
  // False if `assume_defaults` leaves it unknown.
  bool may_be_assumed = true;
  // It is an asset whose path is computed as text.
  bool is_computed_path = false;
  std::optional<Path> not_inherited_if, unset_by;

  Audiences only;
  // The text of a computed field, and what it compiles to.
  const Node* formula = nullptr;
  Program value;

  bool is_computed() const { return formula != nullptr; }
  // A computed distribution is for rules alone.
  bool is_bundled(const std::string& audience) const;
};

enum class UnknownNames : std::uint8_t { error, warning, typos, ignore };

struct Table;

// The fields of a table's records, or of a nested type.
struct Shape {
  std::string name, doc;
  Range position;
  std::uint32_t id = 0;
  std::deque<Field> fields;
  // A nested type that sets none follows what holds it.
  std::optional<UnknownNames> unknown;
  std::vector<std::string> ignore;
  const Table* table = nullptr;

  const Field* find(std::string_view field_name) const;
};

struct Source {
  Range position;
  std::vector<std::string> files, exclude;
  // Null where each file's extension tells it.
  const Format* format = nullptr;
  std::optional<Path> records;
  // An XML file with another root element is passed over, whatever its faults. Empty for any.
  std::string root;
  std::string encoding;
  SheetOptions sheet;
};

struct Table {
  enum class Duplicates : std::uint8_t { error, last, merge };
  enum class Patch : std::uint8_t { merge, replace, file };

  std::string name;
  std::uint32_t id = 0;
  Shape* shape = nullptr;
  std::vector<Source> sources;
  std::vector<const Field*> key;

  bool optional = false, open = false, missing_is_zero = false, assumes_defaults = false, groups_unknown = false;
  // Globs of the keys that lie outside the project.
  std::vector<std::string> external;
  struct {
    bool keys = false, names = false, files = false;
  } ignore_case;
  Duplicates duplicates = Duplicates::error;
  Patch patch = Patch::merge;
  std::vector<Path> merge_if;
  std::optional<Path> deletes, inherit, abstract, span_first, span_last;
  Audiences only;

  bool is_external(std::string_view written_key) const;
  const Field* single_key() const { return key.size() == 1 ? key[0] : nullptr; }
};

}  // namespace tabard
