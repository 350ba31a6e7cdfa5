#include "infer/engine_types.h"

#include <algorithm>

#include "base/pattern.h"
#include "base/text.h"

namespace tabard {
namespace {

// The item type of a list that Unity has packed into hexadecimal digits. Empty if these are no such lists.
std::string packed_type(const Nodes& nodes, std::string_view name, const Survey& survey) {
  const auto are_all = [&](const Pattern& pattern) {
    return std::ranges::all_of(nodes, [&](const Node* node) { return pattern.matches(node->text); });
  };
  static const Pattern words = *Pattern::compile("([0-9a-f]{8})+");
  static const Pattern bytes = *Pattern::compile("([0-9a-f]{2})+");
  static const Pattern truths = *Pattern::compile("(0[01])+");
  static const Pattern small_numbers = *Pattern::compile("([0-9a-f]{4}(0000|ffff))+");
  static const Pattern decimal = *Pattern::compile("[1-9][0-9]{7}");
  const auto declared = survey.list_names.find(name);
  if (declared == survey.list_names.end()) return are_all(small_numbers) && !are_all(decimal) ? "int" : "";
  if (declared->second == "bool") return are_all(truths) ? "bool" : "";
  if (declared->second == "byte") return are_all(bytes) ? "u8" : "";
  return are_all(words) && declared->second != "string" ? "int" : "";
}

}  // namespace

std::optional<DraftType> engine_type(const Nodes& nodes, std::string_view name, std::string_view apparent,
                                     const Format& format, const Survey& survey) {
  if (nodes.empty()) return std::nullopt;
  if (format.name == "godot" && apparent != "string" && apparent != "dice" &&
      std::ranges::all_of(nodes, [](const Node* node) { return node->quoted; }))
    return DraftType();
  if (format.name != "unity" || nodes[0]->is_bracketed) return std::nullopt;
  if (std::string item = packed_type(nodes, name, survey); !item.empty())
    return DraftType{.wrappers = {"list"}, .plain = std::move(item)};
  if (apparent == "int" && survey.real_names.contains(name)) return DraftType{.plain = "real"};
  return std::nullopt;
}

bool holds_reals(const Node* list) {
  static const Pattern types =
      *Pattern::compile(R"(Vector\d|Rect2|Color|Plane|Quat.*|Transform.*|AABB|Basis|P\w+(Real|Float|Vector|Color)\w+)");
  return list->tag != nullptr && types.matches(list->tag->text);
}

}  // namespace tabard
