// What each of the YAML parsers makes of a text, to compare them.
#pragma once

#include <optional>
#include <string>

#include "read/reader.h"

namespace tabard::test {

struct YamlTrees {
  // A line for each node, with its place. Nothing if the text is refused.
  std::optional<std::string> by_libyaml, by_yaml_cpp;
};

YamlTrees read_both_ways(std::string text);

struct EventTrees {
  std::optional<std::string> plain, by_libyaml;
};

// The text ends with a line break.
EventTrees read_plainly_and_by_libyaml(std::string text);

}  // namespace tabard::test
