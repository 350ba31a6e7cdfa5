// Finds, among the first steps of many paths, the few that could match a name.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "read/path.h"

namespace tabard {

class StepIndex {
 public:
  // Steps are numbered as they are added. Null stands for one that could match anything.
  void add(const Step* step) {
    const bool is_plain =
        step != nullptr && !step->is_glob && !step->is_numbered && !step->position && !step->is_any_depth();
    (is_plain ? plain_[comparable_name(step->name, NameMatch::header)] : others_).push_back(size_++);
  }

  // In rising order, by whichever NameMatch.
  std::vector<std::uint32_t> candidates(std::string_view name) const {
    const auto found = plain_.find(comparable_name(name, NameMatch::header));
    if (found == plain_.end()) return others_;
    std::vector<std::uint32_t> numbers;
    std::ranges::merge(found->second, others_, std::back_inserter(numbers));
    return numbers;
  }

 private:
  std::unordered_map<std::string, std::vector<std::uint32_t>> plain_;
  std::vector<std::uint32_t> others_;
  std::uint32_t size_ = 0;
};

}  // namespace tabard
