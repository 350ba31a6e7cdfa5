// Reports the keys that are named and not found: as errors, or as coverage where the record may be elsewhere.
#pragma once

#include <set>
#include <tuple>

#include "database/database.h"
#include "source/source_set.h"

namespace tabard {

// One belongs to each task.
class Misses {
 public:
  explicit Misses(const SourceSet& sources) : sources_(sources) {}

  // Counts a key that is let pass. Null if this file has named it before.
  Finding* let_pass(Findings& findings, const Table& table, const std::string& key, Range position, Elsewhere where);
  // The last of `findings` may be given the nearest key as its help.
  void suggest_later(const Findings& findings, const RecordIndex& index, const Value& key);
  // Each suggestion looks at every key, so the first findings get them and a flood does not take quadratic time.
  void suggest(Findings& findings, const BuiltIn& kind, std::size_t& comparisons_left) const;

 private:
  struct Miss {
    std::size_t finding;
    const RecordIndex* index;
    const Text* key;
  };

  const SourceSet& sources_;
  std::set<std::tuple<const SourceFile*, const Table*, std::string>> passed_;
  std::vector<Miss> misses_;
};

}  // namespace tabard
