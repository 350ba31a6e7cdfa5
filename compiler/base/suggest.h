// "Did you mean": finding the name that a misspelt one was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tabard {

// The strict test behind `unknown: typos`: a difference of case, or one edit (two from eight letters up, none under
// four), a swap of neighbours counting as one.
bool is_near_miss(std::string_view written, std::string_view known);

// They differ in case or by one edit, however long they are.
bool is_within_one_edit(std::string_view written, std::string_view known);

// Keeps the closest of the names that it is shown. It is more generous than is_near_miss, since it only words a
// finding that is made anyway.
class Suggestion {
 public:
  explicit Suggestion(std::string_view written);
  void consider(std::string_view known);
  const std::string& best() const { return best_; }
  // "did you mean `x`?", or nothing.
  std::string help() const;

 private:
  std::string written_;
  std::string best_;
  std::size_t distance_;
};

std::string did_you_mean(std::string_view written, const std::vector<std::string>& known);
// A suggestion if there is one, else the list of what is allowed.
std::string suggest_or_list(std::string_view written, const std::vector<std::string>& known);

}  // namespace tabard
