#include "infer/split_texts.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {

std::optional<SplitTexts> split_texts(const Nodes& nodes, Arena& arena) {
  constexpr std::string_view separators = ",;|";
  const auto has_separator = [&](const Node* node) { return node->text.find_first_of(separators) != npos; };
  const auto first = std::ranges::find_if(nodes, has_separator);
  if (first == nodes.end()) return std::nullopt;

  SplitTexts result{(*first)->text[(*first)->text.find_first_of(separators)]};
  for (const Node* node : nodes) {
    const std::vector<std::string_view> parts = split(node->text, {&result.separator, 1});
    result.most_parts = std::max(result.most_parts, parts.size());
    for (const std::string_view part : parts) {
      if (trim(part).empty() || trim(part).find_first_of(",;| \t\n") != npos) return std::nullopt;
      Node* copy = arena.make(*node);
      copy->text = trim(part);
      result.parts.push_back(copy);
    }
  }
  return result;
}

}  // namespace tabard
