// Finds a column whose texts are lists, as `FIRE,COLD` is.
#pragma once

#include <optional>

#include "infer/column.h"

namespace tabard {

struct SplitTexts {
  char separator;
  Nodes parts;
  // Of one text.
  std::size_t most_parts = 0;
};

// Nothing unless some of the texts have one kind of separator, and all their parts are single words.
std::optional<SplitTexts> split_texts(const Nodes& nodes, Arena& arena);

}  // namespace tabard
