// The merged, typed schema of a project, its expressions included. It has never seen content.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "schema/assignment.h"
#include "schema/chain.h"
#include "schema/table.h"

namespace tabard {

struct Function {
  std::string name, doc;
  Range position;
  const Shape* arguments = nullptr;
  // Null until it is inferred, where it is not stated.
  const Type* result = nullptr;
  const Node* formula = nullptr;
  Program body;
  std::vector<Program> examples;
  // In place of a formula.
  Chain* chain = nullptr;

  // The expressions that define it.
  std::vector<const Expression*> parts() const { return chain != nullptr ? chain->parts() : std::vector{body.root}; }
};

// `circular` fields that are worked out together, since they read each other.
struct Circle {
  // Those, and the other computed fields by way of which they do so.
  std::vector<const Field*> fields;
  // All start at false, and read each other only through `and`, `or`, `any` and `all`, so none can turn back.
  bool only_rises = false;
};

// What a rule or a chart runs over: each record of a table, type or variant, each item of its loops, where `when`
// holds. Slot 0 is the record, which for a variant is its holder, and the loops' items follow.
struct Sweep {
  // What `for` names. Null if it runs once.
  const Shape* subject = nullptr;
  // Of a variant: what reads it from its holder.
  const Expression* variant = nullptr;
  std::vector<const Expression*> loops;
  const Expression* when = nullptr;
  std::uint32_t slots = 0;

  // That of the records in slot 0.
  const Shape* shape() const { return variant != nullptr ? subject->variant->owner : subject; }
  // Null unless those are a table's.
  const Table* table() const { return subject != nullptr ? shape()->table : nullptr; }
};

struct Rule {
  struct See {
    const Expression* at;
    Message label;
  };
  struct Fix {
    const Expression* at;
    const Expression* value;
  };

  std::string id, doc;
  Range position;
  Severity severity = Severity::error;
  Sweep sweep;
  const Expression* require = nullptr;
  const Expression* at = nullptr;
  Message message, help;
  std::vector<See> see;
  std::vector<Fix> fixes;
  // Each is `{table: [records]}`.
  std::vector<const Node*> passing, failing;
};

// The points of a chart, or of its guide line.
struct Plot {
  Sweep sweep;
  const Expression* x = nullptr;
  const Expression* y = nullptr;
  const Expression* value = nullptr;
  Message series, label;
};

struct Chart {
  enum class Kind : std::uint8_t { scatter, line, bar, heatmap, distribution };

  std::string name, title, doc;
  Kind kind = Kind::scatter;
  Plot plot;
  std::optional<Plot> guide;
  std::string x_label, y_label;
  bool is_x_log = false, is_y_log = false, is_percent = false;
  // Globs of the rules whose findings make a point stand out.
  std::vector<std::string> marks;
};

// In the order of Chart::Kind.
const std::vector<std::string>& chart_kinds();

struct Waiver {
  // `rule` and `file` are globs. What is empty matches everything.
  std::string rule, table;
  std::optional<std::string> key;
  std::string file, by, reason;
  Range position, key_position;
};

struct Layer {
  std::string folder;
  bool is_pack_data = false;
};

template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

template <class Items>
auto* find_named(Items& items, std::string_view name) {
  decltype(&items.front()) found = nullptr;
  for (auto& item : items) {
    if (item.name == name) found = &item;
  }
  return found;
}

// Everything points into it, so it never moves.
struct Schema {
  Schema() = default;
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  // `project_file` and `baseline` are empty where there is none.
  std::string folder, project_file, baseline, doc;
  // The project file and all that it uses.
  std::vector<std::string> files;
  // Those that the globs of `use` looked into, and the project's own while it has no project file.
  std::vector<std::string> folders;
  std::vector<Layer> layers;
  // Globs of what is not content.
  std::vector<std::string> ignore_files;
  std::vector<std::string> audiences;

  std::deque<Enumeration> enumerations;
  std::deque<Shape> shapes;
  std::deque<Table> tables;
  // The shapes of the project's `types`, and of all variants.
  std::vector<const Shape*> nested_types;
  // By id.
  std::vector<const Field*> fields;
  const Shape* params = nullptr;
  std::deque<Function> functions;
  // Each after those that it reads.
  std::vector<Circle> circles;
  std::deque<Rule> rules;
  std::vector<Chart> charts;
  std::vector<Waiver> waivers;
  // In the order of the command line, and by where each text of theirs starts.
  std::vector<Assignment> assignments;
  std::map<Position, std::size_t> assignment_starts;
  // Those that the project sets for built-in findings.
  std::map<std::string, Severity, std::less<>> severities;

  // What the above are made of.
  Arena arena;
  std::deque<Type> types;
  std::deque<Expression> expressions;
  std::deque<Join> joins;
  std::deque<Chain> chains;
  std::deque<Shape> anonymous_shapes;
  std::deque<Pattern> patterns;
  std::uint32_t shared_results = 0;

  const Type* make(const Type& type) { return &types.emplace_back(type); }
  const Type* make(TypeKind kind, bool optional = false) { return make(Type{kind, optional}); }
  const Type* list_of(const Type* element) { return make(Type{.kind = TypeKind::list, .element = element}); }
  const Type* with_optional(const Type* type, bool optional);
  const Type* anonymous_record(const std::vector<std::string>& names, const std::vector<const Type*>& field_types);
  Shape& add_shape(std::string_view name, Range position);
  Field& add_field(Shape& shape, std::string_view name, Range position);
  // The holder has all its fields.
  Field& add_variant(Shape& holder, Shape& own);

  // Whether records, or the items of a list, are known by it.
  bool is_key(const Field& field) const;
  // The one in whose text a position lies, if any.
  const Assignment* assignment_at(Position position) const;
  const Rule* find_rule(std::string_view id) const;
  // The project's rules and the built-in findings.
  std::vector<std::string> rule_ids() const;
  Severity severity_of(const BuiltIn& kind) const;
  bool has_rule_like(std::string_view glob) const;
  // Help for an id that does not exist; it also finds `mud/price` for `price`.
  Help suggest_rule(std::string_view id) const;
};

}  // namespace tabard
