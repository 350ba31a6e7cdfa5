// What could not be read of a table, kept so that it excuses only the references that could be to it.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tabard {

class Losses {
 public:
  // Records of which nothing is known.
  void add_anything() { is_anything_ = true; }
  // Text whose records could not be read. A key could be there if each of its words is.
  void add_text(std::string_view text);
  // A key that could not be read, and that may be a slip for a like one.
  void add_key(std::string_view written);

  bool is_empty() const { return !is_anything_ && words_.empty() && keys_.empty(); }
  bool may_hold(std::string_view key) const;

 private:
  bool is_anything_ = false;
  // Some text has escapes such as `\u00e9`, so it may hold any word that is not ASCII.
  bool has_escapes_ = false;
  std::set<std::string, std::less<>> words_;
  std::vector<std::string> keys_;
};

}  // namespace tabard
