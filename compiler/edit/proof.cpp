#include "edit/proof.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {
namespace {

// A cell that is empty is as good as none, so that rows may grow.
bool is_empty_cell(const Node& node) { return node.column != 0 && node.kind == NodeKind::null; }

bool has_shape_of(const Node& node, const NewEntry& entry) {
  std::size_t count = 0;
  for (const Node& child : node) {
    const auto inner = std::ranges::find(entry.inner, child.name, &NewEntry::name);
    if (inner == entry.inner.end() || !has_shape_of(child, *inner)) return false;
    ++count;
  }
  return count == entry.inner.size() && (count > 0 || !node.is_container());
}

class Matcher {
 public:
  explicit Matcher(const Intent& intent) : intent_(intent) {}

  Counterparts counterparts;

  bool match(const Node& before, const Node& after) {
    if (before.name != after.name || before.is_attribute != after.is_attribute || before.column != after.column)
      return false;
    if (intent_.set.contains(&before)) {
      counterparts[&before] = &after;
      if (after.is_container()) return false;
    } else if (before.kind != after.kind || before.text != after.text || before.quoted != after.quoted) {
      return false;
    }

    std::vector<const Node*> added;
    if (const auto entries = intent_.added.find(&before); entries != intent_.added.end()) {
      counterparts[&before] = &after;
      for (const NewEntry& entry : *entries->second) {
        added.push_back(find_added(after, entry.name));
        if (added.back() == nullptr || !has_shape_of(*added.back(), entry)) return false;
      }
    }
    return match_children(before, after, added);
  }

 private:
  bool match_children(const Node& before, const Node& after, const std::vector<const Node*>& added) {
    const Node* other = after.first_child;
    const auto skip_new = [&] {
      while (other != nullptr && (is_empty_cell(*other) || std::ranges::count(added, other) > 0)) other = other->next;
    };
    for (const Node& child : before) {
      if (intent_.removed.contains(&child) || (is_empty_cell(child) && !intent_.set.contains(&child))) continue;
      skip_new();
      if (other == nullptr || !match(child, *other)) return false;
      other = other->next;
    }
    skip_new();
    return other == nullptr;
  }

  const Intent& intent_;
};

}  // namespace

const Node* find_added(const Node& container, std::string_view name) {
  const Node* found = nullptr;
  for (const Node& child : container) {
    if (child.name == name) found = &child;
  }
  return found;
}

std::optional<Counterparts> match_outlines(const Outline& before, const Outline& after, const Intent& intent) {
  Matcher matcher(intent);
  const auto match_view = [&](const std::vector<const Node*>& earlier, const std::vector<const Node*>& later) {
    return std::ranges::equal(earlier, later, [&](const Node* a, const Node* b) { return matcher.match(*a, *b); });
  };
  if (!after.is_exact() || !std::ranges::equal(before.views(), after.views(), match_view)) return std::nullopt;
  return std::move(matcher.counterparts);
}

}  // namespace tabard
