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

// The heirs' indexes, each after its parents'. Those in a circle lose their parents, and it is reported.
std::vector<std::uint32_t> order_heirs(std::span<Heir> heirs, TableContent& content, Findings& findings);

// Its parents must have had their turn. They are only read.
void inherit(const Heir& heir, std::span<const Heir> heirs, const Table& table, Merger& merger);
// The same for all in `order`, a generation at a time, on as many threads as there are readers.
void inherit_in_parallel(std::span<const std::uint32_t> order, std::span<const Heir> heirs, const Table& table,
                         std::deque<RecordReader>& readers, Findings& late_findings);

}  // namespace tabard
