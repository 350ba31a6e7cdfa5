// What a result rests on that a finding should mention: the fields whose defaults `assume_defaults` put in for a record
// that is not here, and a value of a `circular` field that stayed at its start.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "schema/table.h"

namespace tabard {

struct Stall;

class Assumptions {
 public:
  void add(const Field& field) {
    if (std::ranges::count(fields_, &field) == 0) fields_.push_back(&field);
  }
  void add(const Stall* stall) {
    if (stall != nullptr) stall_ = stall;
  }
  void add(const Assumptions& others) {
    for (const Field* field : others.fields_) add(*field);
    add(others.stall_);
  }

  // In the order in which they were read.
  const std::vector<const Field*>& fields() const { return fields_; }
  // The last that was read, since that is where `and` and `all` stop.
  const Stall* stall() const { return stall_; }
  const Stall* take_stall() { return std::exchange(stall_, nullptr); }

 private:
  const Stall* stall_ = nullptr;
  std::vector<const Field*> fields_;
};

}  // namespace tabard
