// "Did you mean": finding the name that a misspelt one was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tabard {

// A finding's help. Where it suggests another name, an editor can put that in.
struct Help {
  Help(std::string words = "") : text(std::move(words)) {}
  Help(const char* words) : text(words) {}
  // "did you mean `x`?", or nothing if `its_meant` is empty.
  static Help respelling(std::string_view its_written, std::string_view its_meant);

  std::string text;
  std::string written, meant;
};

// The strict test behind `unknown: typos`: a difference of case, or one edit (two from eight letters up, none under
// four), a swap of neighbours counting as one.
bool is_near_miss(std::string_view written, std::string_view known);

// They differ in case or by one edit, however long they are.
bool is_within_one_edit(std::string_view written, std::string_view known);

// As an editor's search goes: `text` has these letters, in any case, with others between them or not.
bool has_in_order(std::string_view text, std::string_view letters);

// Keeps the closest of the names that it is shown. It is more generous than is_near_miss, since it only words a
// finding that is made anyway.
class Suggestion {
 public:
  explicit Suggestion(std::string_view written);
  void consider(std::string_view known);
  const std::string& best() const { return best_; }
  Help help() const { return Help::respelling(written_, best_); }

 private:
  std::string written_;
  std::string best_;
  std::size_t distance_;
};

Help did_you_mean(std::string_view written, const std::vector<std::string>& known);
// A suggestion if there is one, else the list of what is allowed.
Help suggest_or_list(std::string_view written, const std::vector<std::string>& known);

}  // namespace tabard
