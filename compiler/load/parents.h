// Gives each record what its parents have, once those have what theirs have, and reports circles.
#pragma once

#include "database/database.h"
#include "load/merge.h"

namespace tabard {

struct Heir {
  struct Parent {
    // Among the heirs.
    std::uint32_t index;
    // Where it is named.
    Range position;
  };
  // Stands for a parent that is not here. The record's `lack` says why.
  static constexpr std::uint32_t missing = UINT32_MAX;

  // Null if it has been deleted.
  Record* record = nullptr;
  // In their written order.
  std::vector<Parent> parents;
};

// `on_resolved` is told the index of each, before its children inherit.
void inherit_all(std::span<const Heir> heirs, const Table& table, TableContent& content, Merger& merger,
                 const std::function<void(std::uint32_t)>& on_resolved, Findings& findings);

}  // namespace tabard
