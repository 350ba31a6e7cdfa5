#include "support/yaml_trees.h"

#include "read/yaml/yaml_events.h"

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

// What yaml-cpp does not tell exactly.
void describe_rest(const Node& node, std::string& text) {
  text += std::to_string(static_cast<std::uint32_t>(node.end_position)) + (node.is_bracketed ? "b" : "") +
          (node.is_implied ? "i " : " ");
  if (node.tag != nullptr) describe(*node.tag, 0, text);
  for (const Node& child : node) describe_rest(child, text);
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

EventTrees read_plainly_and_by_libyaml(std::string text) {
  SourceSet sources;
  const SourceFile& file = *sources.add({"/data.yaml", &format_named("yaml"), std::move(text)});
  const Path whole{"."};
  const Request request{.records = &whole};
  const auto read = [&](auto parse) -> std::optional<std::string> {
    std::string tree;
    const RecordSink sink{[&](std::size_t /*request*/, const Node& node) {
                            describe(node, 0, tree);
                            describe_rest(node, tree);
                          },
                          [] {}};
    ReadReport report;
    YamlEvents events(file, {&request, 1}, sink, report);
    if (!parse(file.text, Piece{0, file.text.size()}, events)) return std::nullopt;
    return tree + std::to_string(report.findings.size());
  };
  return {read(parse_plain_yaml), read(parse_with_libyaml)};
}

}  // namespace tabard::test
