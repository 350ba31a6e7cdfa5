#include "project/yielding.h"

#include <algorithm>
#include <set>

#include "base/numbers.h"
#include "base/text.h"
#include "project/overlay.h"

namespace tabard {
namespace {

using Names = std::set<std::string_view>;

// The names that one file defines and does not merely change, by where they could be confused.
struct Definitions {
  Names types, values, functions;
  // The values that cannot be meant to set a pack's new param, since those are numbers.
  Names no_numbers;
  // Each with its table or type.
  std::set<std::pair<std::string_view, std::string_view>> fields;
};

template <class Visit>
void for_each_entry(const Node& root, std::string_view section, Visit visit) {
  const Node* entries = root.child(section);
  for (const Node* entry = entries != nullptr ? entries->first_child : nullptr; entry != nullptr; entry = entry->next)
    visit(*entry);
}

void add_definitions(const Node& root, Definitions& own) {
  const auto has = [](const Node& entry, std::string_view key) { return entry.child(key) != nullptr; };
  for (const std::string_view section : {"tables", "types"}) {
    for_each_entry(root, section, [&](const Node& shape) {
      const bool is_whole = (has(shape, "fields") || has(shape, "by")) && (section == "types" || has(shape, "from"));
      if (is_whole) own.types.insert(shape.name);
      if (is_whole && section == "tables") own.no_numbers.insert(*own.values.insert(shape.name).first);
      for_each_entry(shape, "fields", [&](const Node& field) {
        if (has(field, "type") || has(field, "value")) own.fields.emplace(shape.name, field.name);
      });
    });
  }
  for (const std::string_view section : {"enums", "flags"})
    for_each_entry(root, section, [&](const Node& entry) { own.types.insert(entry.name); });
  for_each_entry(root, "params", [&](const Node& param) {
    own.values.insert(param.name);
    const Node* value = param.child("default");
    if (has(param, "type") || (value != nullptr && !parse_real(value->text))) own.no_numbers.insert(param.name);
  });
  for_each_entry(root, "functions", [&](const Node& function) {
    if (has(function, "value")) own.functions.insert(function.name);
  });
  for_each_entry(root, "chains", [&](const Node& chain) {
    if (has(chain, "start") && has(chain, "step") && has(chain, "until")) own.functions.insert(chain.name);
  });
}

// By its words, which errs on the side of yielding.
bool needs_any(const Node& node, const Names& names) {
  if (node.name == "doc" || node.name == "from") return false;
  for (auto at = std::ranges::find_if(node.text, is_word_character); at != node.text.end();) {
    const auto end = std::find_if_not(at, node.text.end(), is_word_character);
    if (names.contains({at, end})) return true;
    at = std::find_if(end, node.text.end(), is_word_character);
  }
  for (const Node& child : node) {
    // An example names its tables and fields by its keys.
    if (needs_any(child, names) || (node.name.empty() && names.contains(child.name))) return true;
  }
  return false;
}

template <class Test>
void erase_entries(Node* map, Names& gone, Test test) {
  for (Node** link = map != nullptr ? &map->first_child : nullptr; link != nullptr && *link != nullptr;) {
    if (test(**link)) {
      gone.insert((*link)->name);
      *link = (*link)->next;
    } else {
      link = &(*link)->next;
    }
  }
}

void yield_in(Node& root, const Definitions& own, Names& gone) {
  const auto is_taken = [&](const Node& entry, const Names& names) {
    return names.contains(entry.name) || needs_any(entry, gone);
  };
  for (const std::string_view section : {"tables", "types"}) {
    erase_entries(find_child(root, section), gone, [&](Node& shape) {
      const bool is_new = section == "types" || shape.child("from") != nullptr;
      if (is_new) return is_taken(shape, own.types) || (section == "tables" && own.values.contains(shape.name));
      // A field would also hide a param or a table of its name.
      erase_entries(find_child(shape, "fields"), gone, [&](const Node& field) {
        return own.fields.contains({shape.name, field.name}) || is_taken(field, own.values);
      });
      return false;
    });
  }
  for (const std::string_view section : {"enums", "flags"})
    erase_entries(find_child(root, section), gone, [&](const Node& entry) { return own.types.contains(entry.name); });
  erase_entries(find_child(root, "params"), gone,
                [&](const Node& param) { return own.no_numbers.contains(param.name); });
  for (const std::string_view section : {"functions", "chains"})
    erase_entries(find_child(root, section), gone, [&](const Node& entry) { return is_taken(entry, own.functions); });
}

void switch_off(Node& rule, Arena& arena) {
  rule.first_child = nullptr;
  ChildAppender keys(rule);
  keys.add(arena.make(Node{.name = "severity", .text = "off", .position = rule.name_position}));
  keys.add(arena.make(Node{.name = "require", .text = "true", .position = rule.name_position}));
}

}  // namespace

void yield_names(std::span<Node* const> roots, Arena& arena) {
  Definitions own;
  std::vector<Node*> later;
  for (Node* root : roots) {
    if (root->child("since") != nullptr) {
      later.push_back(root);
    } else {
      add_definitions(*root, own);
    }
  }
  Names gone;
  for (std::size_t before = SIZE_MAX; before != gone.size();) {
    before = gone.size();
    for (Node* root : later) yield_in(*root, own, gone);
  }
  for (Node* root : later) {
    Names unused;
    erase_entries(find_child(*root, "charts"), unused, [&](const Node& chart) { return needs_any(chart, gone); });
    Node* rules = find_child(*root, "rules");
    for (Node* rule = rules != nullptr ? rules->first_child : nullptr; rule != nullptr; rule = rule->next) {
      if (needs_any(*rule, gone)) switch_off(*rule, arena);
    }
  }
}

}  // namespace tabard
