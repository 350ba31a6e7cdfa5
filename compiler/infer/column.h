// What some records hold under each name.
#pragma once

#include "infer/survey.h"

namespace tabard {

struct Column {
  std::string_view name;
  // Those that are not empty.
  Nodes nodes;
  // The records that give it a value, by their position.
  std::vector<std::uint32_t> holders;
  // How many of those give it several.
  std::size_t repeated = 0;

  // Each holder gives one plain value.
  bool is_plain() const;
  // A tag that a rare record gives twice is a slip, not a list.
  bool is_repeated() const;
};

// In the order in which they are first met. An element's text is `$text`. What a format keeps for itself is left out.
std::vector<Column> columns_of(const Nodes& records, Arena& arena);
const Column* find_column(const std::vector<Column>& columns, std::string_view name);

bool has_parts(const Node& node);
bool is_blank(const Node& node);
// The text of a plain child, or of the tag. Empty if there is none.
std::string_view text_under(const Node& record, std::string_view name);

// How often each text occurs.
using Counts = std::map<std::string_view, std::size_t>;
Counts count_texts(const Nodes& nodes);

// So few among so many are more likely faults than what the game allows.
bool is_lone(std::size_t odd, std::size_t all);

}  // namespace tabard
