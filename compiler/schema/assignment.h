// A value that `--set` gives a record, in place of what its files say: `weapons[axe].attacks[1].level=3`.
#pragma once

#include "schema/table.h"

namespace tabard {

struct Assignment {
  struct Step {
    // The field that it leads into; of an item, the one that holds the list or map.
    const Field* field = nullptr;
    // An item's position or key.
    std::optional<std::string> item;
    // Of the value that it leads to.
    const Type* type = nullptr;
    Range position;
  };

  const Table* table = nullptr;
  std::string key;
  Range key_position;
  std::vector<Step> steps;
  // As they are written.
  std::string path, text;
  const Node* value = nullptr;
  // All that is written, and the value, which is a file of its own where it is a list or a map.
  Range position, value_position;

  bool covers(Position place) const {
    const auto is_in = [&](Range range) { return place >= range.begin && place <= range.end(); };
    return is_in(position) || is_in(value_position);
  }
};

// Whether `--set` is given one of these, and not a param.
inline bool is_assignment(std::string_view setting) {
  return setting.substr(0, setting.find('=')).find('[') != std::string_view::npos;
}

}  // namespace tabard
