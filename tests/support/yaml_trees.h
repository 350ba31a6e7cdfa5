// What each of the two YAML parsers makes of a text, to compare them.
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

}  // namespace tabard::test
