// What could not be read of a table, kept so that it excuses only the references that could be to it.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_index.h"

namespace tabard {

class Losses {
 public:
  // Records of which nothing is known.
  void add_anything() { is_anything_ = true; }
  // Text whose records could not be read. A key could be there if each of its words is.
  void add_text(std::string_view text);
  // The same, of text that outlives this. It is split into words only if a key is asked for.
  void add_lasting_text(std::string_view text) { lasting_.push_back(text); }
  // A key that could not be read, and that may be a slip for a like one.
  void add_key(std::string_view written);

  bool is_empty() const { return !is_anything_ && words_.hashes.empty() && lasting_.empty() && keys_.empty(); }
  bool may_hold(std::string_view key) const;

 private:
  struct Words {
    HashIndex index;
    std::vector<std::uint64_t> hashes;
    // Some text has escapes such as `\u00e9`, so it may hold any word that is not ASCII.
    bool has_escapes = false;

    void add(std::string_view text);
    bool may_have(std::string_view word) const;
  };

  bool is_anything_ = false;
  Words words_;
  std::vector<std::string_view> lasting_;
  // Several threads may ask.
  mutable std::once_flag splitting_;
  mutable Words lasting_words_;
  std::vector<std::string> keys_;
};

}  // namespace tabard
