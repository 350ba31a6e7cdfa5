#include "read/tree_builder.h"

#include <unordered_set>

#include "base/limits.h"
#include "base/text.h"

namespace tabard {

void TreeBuilder::key(std::string_view name, Position position, bool lasting, bool is_merge_key) {
  name_ = lasting ? name : name_copy_.assign(name);
  name_position_ = position;
  is_merge_key_ = is_merge_key;
}

Node* TreeBuilder::make(NodeKind kind, Position position) {
  Node* node = arena_.make<Node>();
  node->name = name_.data() == name_copy_.data() ? arena_.copy(name_) : name_;
  node->name_position = name_position_;
  node->position = position;
  node->kind = kind;
  return node;
}

// Above the records, a merge key's maps are passed through as if their entries stood in its place.
bool TreeBuilder::is_merging(NodeKind kind) const {
  return is_merge_key_ || (kind == NodeKind::map && name_position_ == Position::none && !descended_.empty() &&
                           descended_.back().is_merged);
}

// A game's parser keeps only one of two lists of the same name.
void TreeBuilder::note_wanted() {
  if (name_position_ == Position::none || descended_.back().wanted_names.emplace(name_).second) return;
  report(report_.findings, built_in::duplicate_field, name_position_, quote(name_) + " is given twice")
      .with_length(name_.size())
      .with_help("join the two");
}

void TreeBuilder::note_top_name(bool is_scalar) {
  if (depth() == 1 && !name_.empty() && report_.top_names.size() < ReadReport::most_top_names)
    report_.top_names.push_back({std::string(name_), name_position_, is_scalar});
}

void TreeBuilder::hand_over(const Node& node) {
  finder_.search(node);
  arena_.reset();
}

void TreeBuilder::scalar(NodeKind kind, std::string_view text, Position position, bool quoted, bool lasting) {
  note_top_name(true);
  if (skipped_ == 0) {
    Node* node = make(kind, position);
    node->text = lasting ? text : arena_.copy(text);
    node->quoted = quoted;
    if (building_.empty()) {
      hand_over(*node);
    } else {
      building_.back().children.add(node);
    }
  }
  key({}, Position::none, true);
}

bool TreeBuilder::open(NodeKind kind, Position position) {
  using Action = RecordFinder::Action;
  if (depth() >= limits::nesting) {
    report_.fail_too_deep(position);
    return false;
  }
  note_top_name(false);
  if (skipped_ > 0) {
    ++skipped_;
  } else if (building_.empty() && is_merging(kind)) {
    descended_.push_back({.is_merged = true});
  } else if (const Action action = building_.empty() ? finder_.enter(name_, kind) : Action::build;
             action == Action::skip) {
    skipped_ = 1;
  } else if (action == Action::descend) {
    note_wanted();
    descended_.emplace_back();
  } else {
    Node* node = make(kind, position);
    building_.push_back({node, ChildAppender(*node), {}, is_merge_key_});
  }
  key({}, Position::none, true);
  return true;
}

void TreeBuilder::merge_into(Building& map, const Node& source) {
  if (source.kind == NodeKind::list) {
    for (const Node& item : source) merge_into(map, item);
    return;
  }
  std::unordered_set<std::string_view> names;
  for (const Node& entry : *map.node) names.insert(entry.name);
  for (const Node& entry : source) {
    if (!names.contains(entry.name)) map.children.add(arena_.make(entry));
  }
}

void TreeBuilder::close() {
  if (skipped_ > 0) {
    --skipped_;
  } else if (building_.empty()) {
    if (!descended_.back().is_merged) finder_.leave();
    descended_.pop_back();
  } else {
    Building& done = building_.back();
    for (const Node* source : done.merged) merge_into(done, *source);
    Node* node = done.node;
    const bool is_merged = done.is_merged;
    building_.pop_back();
    if (building_.empty()) {
      hand_over(*node);
    } else if (is_merged) {
      building_.back().merged.push_back(node);
    } else {
      building_.back().children.add(node);
    }
  }
}

}  // namespace tabard
