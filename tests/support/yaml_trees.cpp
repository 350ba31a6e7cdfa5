#include "support/yaml_trees.h"

namespace tabard::test {
namespace {

void describe(const Node& node, std::size_t depth, std::string& text) {
  const auto place = [](Range range) {
    return " @" + std::to_string(static_cast<std::uint32_t>(range.begin)) + "+" + std::to_string(range.length);
  };
  text.append(depth, ' ')
      .append(node.name)
      .append(place(node.name_position))
      .append(" kind ")
      .append(std::to_string(static_cast<int>(node.kind)));
  text.append(node.quoted ? " quoted [" : " [").append(node.text).append("]").append(place(node.position)).append("\n");
  for (const Node& child : node) describe(child, depth + 1, text);
}

}  // namespace

YamlTrees read_both_ways(std::string text) {
  SourceSet sources;
  const SourceFile& file = *sources.add({"/data.yaml", &format_named("yaml"), std::move(text)});
  const Path whole{"."};
  const auto read = [&](Purpose purpose) -> std::optional<std::string> {
    const Request request{.records = &whole, .purpose = purpose};
    std::string tree;
    const auto take = [&](std::size_t /*request*/, const Node& node) { describe(node, 0, tree); };
    const ReadReport report = read_records(file, {&request, 1}, {take, [&] { tree.clear(); }});
    if (report.failed || (purpose == Purpose::content && report.is_inexact)) return std::nullopt;
    return tree;
  };
  return {read(Purpose::content), read(Purpose::settings)};
}

}  // namespace tabard::test
