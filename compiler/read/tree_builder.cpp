#include "read/tree_builder.h"

#include <unordered_set>

#include "base/limits.h"
#include "base/text.h"

namespace tabard {

void TreeBuilder::key(std::string_view name, Range position) {
  name_ = texts_ == Texts::lasting || name.empty() ? name : name_copy_.assign(name);
  name_position_ = position;
  is_merge_key_ = false;
  tag_position_ = {};
}

void TreeBuilder::tag(std::string_view text, Range position) {
  tag_ = text;
  tag_position_ = position;
}

void TreeBuilder::merge_key(Range position) {
  key("<<", position);
  is_merge_key_ = true;
}

void TreeBuilder::set_end(Position end) {
  if (finished_ != nullptr) finished_->end_position = end;
}

Node* TreeBuilder::make(NodeKind kind, Range position, Style style) {
  Node* node = arena_.make<Node>();
  node->name = texts_ == Texts::lasting || name_.empty() ? name_ : arena_.copy(name_);
  node->name_position = name_position_;
  node->position = position;
  node->end_position = position.end();
  node->quoted = style == Style::quoted || style == Style::implied;
  node->is_implied = style == Style::implied;
  node->is_bracketed = style == Style::bracketed;
  node->kind = kind;
  if (tag_position_ != Position::none)
    node->tag = arena_.make(Node{.name = tag_name, .text = arena_.copy(tag_), .position = tag_position_});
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
  finished_ = nullptr;
  arena_.reset();
}

void TreeBuilder::scalar(NodeKind kind, std::string_view text, Range position, Style style) {
  if (building_.size() <= 1) note_top_name(true);
  if (skipped_ == 0) {
    Node* node = finished_ = make(kind, position, style);
    node->text = texts_ == Texts::lasting ? text : arena_.copy(text);
    if (building_.empty()) {
      hand_over(*node);
    } else {
      building_.back().children.add(node);
    }
  }
  key({}, {});
}

bool TreeBuilder::open(NodeKind kind, Range position, Style style) {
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
  } else if (const Action action =
                 building_.empty() ? finder_.enter(name_, kind, first_known(name_position_, position)) : Action::build;
             action == Action::skip) {
    skipped_ = 1;
  } else if (action == Action::descend) {
    note_wanted();
    descended_.emplace_back();
  } else {
    Node* node = make(kind, position, style);
    building_.push_back({node, ChildAppender(*node), {}, is_merge_key_});
  }
  key({}, {});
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

void TreeBuilder::close(Position end) {
  if (skipped_ > 0) {
    --skipped_;
  } else if (building_.empty()) {
    if (!descended_.back().is_merged) finder_.leave();
    descended_.pop_back();
  } else {
    Building& done = building_.back();
    for (const Node* source : done.merged) merge_into(done, *source);
    Node* node = finished_ = done.node;
    node->end_position = end;
    // A map without brackets opens with its first key.
    if (node->first_child != nullptr && node->first_child->name_position.begin == node->position.begin)
      node->position = node->first_child->name_position;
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
