// The source paths of a shape's fields, joined into one tree, so that a record is walked once. What a name matches is
// worked out the first time that it is met, and remembered. A plan belongs to one thread.
#pragma once

#include <deque>
#include <memory>

#include "base/hash_index.h"
#include "load/step_index.h"
#include "schema/table.h"

namespace tabard {

// What reaching the end of a path means.
struct Target {
  enum class Role : std::uint8_t {
    value,
    numbered,
    not_inherited,
    unset,
    merge_if,
    deletes,
    inherit,
    parent_name,
    abstract,
    span_first,
    span_last
  };
  Role role = Role::value;
  const Field* field = nullptr;
  // Which of the field's `from` paths this is, from 1; or which of its `numbered` ones, from 0.
  std::uint16_t alternative = 0;
  Special special = Special::none;
  // The path ends in a glob, so in a map each match is an entry.
  bool is_entry = false;
  // One plain value with one path, which can be stored as soon as it is met.
  bool is_simple = false;
  // Null if the path has none.
  const Step* last_step = nullptr;
};

template <class Entry>
class NameMemory {
 public:
  template <class Fill>
  Entry& get(std::string_view name, Fill fill) {
    const auto fresh = static_cast<std::uint32_t>(entries_.size());
    const std::uint32_t found =
        index_.find_or_add(hash_text(name), fresh, [&](std::uint32_t i) { return entries_[i]->name == name; });
    if (found == fresh) {
      entries_.push_back(std::make_unique<Entry>(Entry{std::string(name)}));
      fill(*entries_.back());
    }
    return *entries_[found];
  }

 private:
  std::vector<std::unique_ptr<Entry>> entries_;
  HashIndex index_;
};

struct PlanNode {
  struct Edge {
    Step step;
    PlanNode* next;
    // How many children of the node being walked it has matched, for `attack/1`.
    std::uint64_t counted_in = 0;
    std::size_t count = 0;
  };

  // All that is known of one name among a node's children.
  struct Name {
    std::string name;
    std::vector<Edge*> edges;
    // Edges such as `attribute[key=attack]` are found by the value of the child `selector`, not tried one by one.
    std::string selector;
    std::unique_ptr<NameMemory<Name>> by_value;
    // The one field that takes it, where that is all that happens to it, and as a plain value.
    const Field* plain_field = nullptr;
    bool is_ignored = false;
    // The known name that it may be a misspelling of, once that has been asked.
    std::optional<std::string> meant;
    bool is_near_miss = false;
    // The variants that read it, once that has been asked.
    std::optional<std::vector<const Shape*>> readers;
    // The name that followed it last time, which nearly always does again.
    Name* follower = nullptr;
    std::uint64_t seen_in = 0;
    const Node* seen = nullptr;
  };

  std::vector<Target> targets;
  std::deque<Edge> edges;
  // Of the edges.
  StepIndex steps;
  Edge* tag_edge = nullptr;
  // Where `**` leads, from here and from every node below.
  PlanNode* any_depth = nullptr;
  bool is_below_any_depth = false, has_positions = false, is_entered = false;
  NameMemory<Name> names;
  Name* first_name = nullptr;
};

class Plan {
 public:
  // A variant's plan has its holder's paths too. A holder has a second plan, with only those of its `by`.
  enum class Part : std::uint8_t { all, by };

  // With `by_name`, as in defaults and examples, a field also answers to its own name, whatever its `from`.
  Plan(const Shape& shape, Part part, const std::vector<std::string>& ignored, NameMatch match, bool by_name);

  PlanNode& root() { return nodes_.front(); }
  NameMatch match() const { return match_; }
  bool is_ignored(std::string_view name) const;
  bool is_by_name() const { return is_by_name_; }
  // Whether a record of the shape, whatever its variant, can be made of a text, or of a list.
  bool reads_text() const { return reads_text_; }
  bool reads_items() const { return reads_items_; }

  PlanNode::Name& look_up(PlanNode& node, std::string_view name);
  // The edges of `name` whose first selector has this value.
  PlanNode::Name& look_up_value(PlanNode& node, PlanNode::Name& name, std::string_view value);
  // Sets `meant`. `of_name` is the name whose selector value `unknown` is, if it is one.
  static void find_meant(const PlanNode& node, const PlanNode::Name* of_name, PlanNode::Name& unknown);

 private:
  PlanNode::Edge& edge_for(PlanNode& node, const Step& step);
  void add(const Path& path, Target target);
  void add_selected_names(const Table& table);

  std::deque<PlanNode> nodes_;
  std::deque<Path> own_names_;
  std::vector<std::string> ignored_;
  NameMatch match_;
  bool is_by_name_;
  bool reads_text_ = false, reads_items_ = false;
};

// The variants of `holder` that have a path with this name or selector value: as its first step, if `is_first`.
std::vector<const Shape*> variants_reading(const Shape& holder, std::string_view name, bool is_first, NameMatch match);
// Whether a path could take a name that it does not spell: by `*`, or through a nested record with `from: .`.
bool reads_any_name(const Shape& shape);
// Whether the variant is told by the name of the record's own element or entry.
bool is_named_by_key(const Shape& shape);
// Whether a part of the key is read from a column of this name or, if that is empty, of this position.
bool is_key_column(const Table& table, std::string_view name, std::size_t position);

// What the columns of a sheet could be to a table.
class ColumnNames {
 public:
  explicit ColumnNames(const Table& table);

  // Whether the first step of any of the table's paths, or an `ignore`, matches a column of this name.
  bool knows(std::string_view name) const;
  // Whether any path could lead into a column of this name, through a wildcard or a position too.
  bool may_read(std::string_view name) const;
  // Whether a column such as `stats.speed` is one of a group that a path leads into.
  bool is_path(std::string_view name) const;

 private:
  // At least those whose first step matches either name, and perhaps twice.
  template <class Visit>
  void for_paths_like(std::string_view name, std::string_view group, Visit visit) const;

  const Table& table_;
  std::vector<std::pair<const Path*, Target>> paths_;
  StepIndex index_;
};

// Whether a value of this type can be made of a map's entries.
bool has_named_parts(const Type& type);
// Whether a field that every record must give is read by a plain name.
bool needs_header(const Table& table);
bool reads_special(const Table& table, Special special);

}  // namespace tabard
