// Tables, nested types and their fields, as the project file declares them.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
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
  // Of a variant: its position among them, which is the value of `by`.
  std::uint32_t member = 0;
  // Null for a computed field until it is inferred.
  const Type* type = nullptr;

  std::vector<Path> from;
  const Node* default_value = nullptr;
  // Of a param: its default in the file that introduced it.
  const Node* first_default = nullptr;
  std::vector<std::string> none;
  std::optional<Pattern> extract;
  std::optional<std::string> rewrite;
  // The one separator of a list, a map or flags.
  std::string split;
  // In place of that, where there are several or a record is split: from the outside in.
  std::vector<std::string> separators;
  // For each path of `numbered`, the name of the item's field that it gives; empty if it gives the whole item.
  std::vector<std::pair<std::string, Path>> numbered;
  std::string root;

  std::optional<Bound> min, max;
  std::optional<Pattern> pattern;
  std::optional<std::size_t> min_items, max_items;
  bool unique = false, acyclic = false;

  // `tune` varies it unless it is told what to vary; in multiples of the step, if there is one.
  bool is_tunable = false;
  std::optional<Bound> tune_step;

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
  // Of a `circular` field: the value that it starts at, likewise.
  const Node* circular = nullptr;
  Program start;
  // Its value may hold a record that an expression made.
  bool makes_records = false;

  bool is_computed() const { return formula != nullptr; }
  bool is_circular() const { return circular != nullptr; }
  // It is its shape's `by`.
  bool names_variant() const;
  // It is one of its shape's `variants`.
  bool is_variant() const;
  // A computed distribution, or a record that an expression made, is for rules alone.
  bool is_bundled(const std::string& audience) const;
};

enum class UnknownNames : std::uint8_t { error, warning, typos, ignore };

enum class OtherVariants : std::uint8_t { error, ignore, typos };

struct Table;

// The fields of a table's records, of a nested type, of a variant, of an `either`, or of `{...}`.
struct Shape {
  std::string name, doc;
  Range position;
  std::uint32_t id = 0;
  std::deque<Field> fields;
  // A nested type that sets none follows what holds it.
  std::optional<UnknownNames> unknown;
  std::vector<std::string> ignore;
  const Table* table = nullptr;

  // The first of `fields`, where there are variants.
  const Field* by = nullptr;
  // Optional nested records, in the order of the members of `by`. A record has one at most, so all share the cell after
  // those of `fields`: read it through `cell_of`.
  std::deque<Field> variants;
  OtherVariants other_variants = OtherVariants::error;
  // What content calls each variant: as the schema writes it, and in lower case.
  std::unordered_map<std::string, const Field*> spellings;

  // Of a variant: the one of its holder's `variants` that it is, and what content calls it. Its records have one more
  // cell, with the record that holds them.
  const Field* variant = nullptr;
  std::vector<std::string> names;
  bool is_either = false;
  // Of `{...}`. Neither it nor its fields are among the schema's, and they have no ids.
  bool is_anonymous = false;
  // The chain whose arguments it holds.
  const Function* chain = nullptr;

  std::size_t count_cells() const { return fields.size() + (by != nullptr || variant != nullptr ? 1 : 0); }
  // `fields`, and then `variants`.
  std::vector<const Field*> all_fields() const;
  std::vector<std::string> field_names() const;
  // Among all fields.
  const Field* find(std::string_view field_name) const;
  // By a name in content, in any case.
  const Field* find_variant(std::string_view written) const;
  // By the value of `by`. Null for `other`.
  const Field* variant_for(std::int64_t member) const {
    return static_cast<std::size_t>(member) < variants.size() ? &variants[static_cast<std::size_t>(member)] : nullptr;
  }
};

inline bool Field::names_variant() const { return owner != nullptr && owner->by != nullptr && index == 0; }
inline bool Field::is_variant() const { return owner->by != nullptr && index == owner->fields.size(); }

// Among its fields and variants.
std::vector<const Field*> fields_that(const Shape& shape, const std::function<bool(const Field&)>& test);
// Whether `test(field)` holds for `field`, or for any field of the nested records that it holds.
bool holds_field(const Field& field, const std::function<bool(const Field&)>& test);
// Whether content may put a nested record of this shape in `field`, at any depth.
bool holds_shape(const Field& field, const Shape& shape);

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
  // Its JSON is read as JSON5.
  bool is_relaxed = false;

  // Null if it cannot be told.
  const Format* format_of(std::string_view path) const;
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
  // What names a record as a parent, if its key does not.
  std::optional<Path> parent_name;
  bool last_parent_wins = false;
  Audiences only;

  bool is_external(std::string_view written_key) const;
  const Field* single_key() const { return key.size() == 1 ? key[0] : nullptr; }
};

}  // namespace tabard
