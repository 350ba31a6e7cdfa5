// Compares the outlines of a file before and after its edits.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "read/outline.h"
#include "read/speller.h"

namespace tabard {

// What is meant to differ, by the nodes of the earlier outline.
struct Intent {
  std::unordered_set<const Node*> set, removed;
  std::unordered_map<const Node*, const std::vector<NewEntry>*> added;
};

// For each node that is set or added to, what it has become.
using Counterparts = std::unordered_map<const Node*, const Node*>;

// Nothing, if anything else differs in name, kind, text or order. What the set and added values hold is not judged.
std::optional<Counterparts> match_outlines(const Outline& before, const Outline& after, const Intent& intent);

// The last child of this name, which is the new one.
const Node* find_added(const Node& container, std::string_view name);

}  // namespace tabard
