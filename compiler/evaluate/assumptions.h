// The fields whose defaults a result rests on, where `assume_defaults` stood in for a record that is not here.
#pragma once

#include <algorithm>
#include <vector>

#include "schema/table.h"

namespace tabard {

class Assumptions {
 public:
  void add(const Field& field) {
    if (std::ranges::count(fields_, &field) == 0) fields_.push_back(&field);
  }
  void add(const Assumptions& others) {
    for (const Field* field : others.fields_) add(*field);
  }

  // In the order in which they were read.
  const std::vector<const Field*>& fields() const { return fields_; }

 private:
  std::vector<const Field*> fields_;
};

}  // namespace tabard
