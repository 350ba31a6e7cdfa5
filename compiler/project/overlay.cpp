#include "project/overlay.h"

#include <algorithm>
#include <unordered_map>

#include "base/numbers.h"
#include "base/text.h"
#include "project/keys.h"

namespace tabard {
namespace {

template <class Visit>
void for_each_entry(Node* map, Visit visit) {
  if (map == nullptr || map->kind != NodeKind::map) return;
  for (Node* entry = map->first_child; entry != nullptr; entry = entry->next) visit(*entry);
}

// `name: value` becomes `name: {key: value}`.
void wrap(Node& entry, std::string_view key, Arena& arena) {
  Node* inner = arena.make(entry);
  inner->name = key;
  inner->next = nullptr;
  entry.kind = NodeKind::map;
  entry.text = {};
  entry.first_child = inner;
}

void expand_scalars(Node* map, std::string_view key, Arena& arena) {
  for_each_entry(map, [&](Node& entry) {
    if (entry.kind == NodeKind::scalar || entry.kind == NodeKind::list) wrap(entry, key, arena);
  });
}

void expand_shape(Node& shape, Arena& arena) {
  expand_scalars(find_child(shape, "fields"), "type", arena);
  for_each_entry(find_child(shape, "variants"),
                 [&](Node& variant) { expand_scalars(find_child(variant, "fields"), "type", arena); });
  for (const auto& [option, key] : {std::pair{"by", "field"}, {"inherit", "from"}}) {
    Node* entry = find_child(shape, option);
    if (entry != nullptr && entry->kind == NodeKind::scalar) wrap(*entry, key, arena);
  }
}

// A map is a param's options if it has any of their keys, and otherwise its value.
void expand_param(Node& param, Arena& arena) {
  const auto is_there = [&](const std::string& key) { return param.child(key) != nullptr; };
  if (param.kind != NodeKind::map || std::ranges::none_of(keys::param, is_there)) wrap(param, "default", arena);
}

// `members` is the long form's key only where it holds the members, since an enum may have one of that name.
void expand_enumeration(Node& enumeration, Arena& arena) {
  const Node* members = enumeration.child("members");
  if (members != nullptr && members->is_container()) return;
  Node* doc = find_child(enumeration, "doc");
  const bool is_doc = doc != nullptr && doc->kind == NodeKind::scalar && !parse_integer(doc->text);
  Node** link = &enumeration.first_child;
  while (is_doc && *link != doc) link = &(*link)->next;
  if (is_doc) *link = doc->next;
  wrap(enumeration, "members", arena);
  if (is_doc) ChildAppender(enumeration).add(doc);
}

void replace(Node& lower, const Node& upper) {
  Node* next = lower.next;
  lower = upper;
  lower.next = next;
}

// `parent` tells a key called `from` from a field, param or rule of that name.
void merge(Node& lower, Node& upper, std::string_view parent) {
  const bool holds_names = parent.empty() || lower.name == "fields" || lower.name == "args" || lower.name == "variants";
  std::unordered_map<std::string_view, Node*> below;
  for_each_entry(&lower, [&](Node& entry) { below.emplace(entry.name, &entry); });
  ChildAppender added(lower);
  for (Node *entry = upper.first_child, *next = nullptr; entry != nullptr; entry = next) {
    next = entry->next;
    const auto found = below.find(entry->name);
    if (found == below.end()) {
      added.add(entry);
      continue;
    }
    Node& old = *found->second;
    if (old.kind == NodeKind::map && entry->kind == NodeKind::map && (holds_names || entry->name != "from")) {
      merge(old, *entry, lower.name);
    } else if (lower.name.empty() && (entry->name == "waivers" || entry->name == "ignore_files") &&
               old.kind == NodeKind::list && entry->kind == NodeKind::list) {
      Node** end = &old.first_child;
      while (*end != nullptr) end = &(*end)->next;
      *end = entry->first_child;
    } else if (entry->kind != NodeKind::null || !entry->text.empty()) {
      replace(old, *entry);
    }
  }
}

}  // namespace

Node* find_child(Node& map, std::string_view name) { return const_cast<Node*>(map.child(name)); }

void expand_shorthands(Node& project, Arena& arena) {
  for (const std::string_view section : {"tables", "types"}) {
    for_each_entry(find_child(project, section), [&](Node& shape) { expand_shape(shape, arena); });
  }
  for (const std::string_view section : {"enums", "flags"}) {
    for_each_entry(find_child(project, section), [&](Node& enumeration) { expand_enumeration(enumeration, arena); });
  }
  for (const std::string_view section : {"functions", "chains"}) {
    for_each_entry(find_child(project, section),
                   [&](Node& function) { expand_scalars(find_child(function, "args"), "type", arena); });
  }
  for_each_entry(find_child(project, "params"), [&](Node& param) { expand_param(param, arena); });
  expand_scalars(find_child(project, "rules"), "severity", arena);
  if (Node* glob = find_child(project, "ignore_files"); glob != nullptr && glob->kind == NodeKind::scalar) {
    wrap(*glob, "", arena);
    glob->kind = NodeKind::list;
  }
}

void lay_over(Node& lower, Node& upper) { merge(lower, upper, ""); }

void check_repeated_keys(const Node& node, Settings& settings) {
  std::unordered_map<std::string_view, Range> seen;
  for (const Node& child : node) {
    const auto [first, is_new] = seen.emplace(child.name, child.name_position);
    if (!is_new && node.kind == NodeKind::map) {
      settings.fail(built_in::duplicate_name, child.name_position, quote(child.name) + " is given twice")
          .with_note(first->second, "first given here");
    }
    check_repeated_keys(child, settings);
  }
}

}  // namespace tabard
