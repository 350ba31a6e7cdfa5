// Finds what a column's values refer to: the records of a table, a message, or a file.
#pragma once

#include <unordered_map>

#include "infer/column.h"
#include "infer/draft.h"
#include "infer/messages.h"

namespace tabard {

class References {
 public:
  // The tables have their keys. Those of their unique names that only refer to another table are taken out.
  References(Draft& draft, Survey& survey, Messages messages);

  // Makes `type` a reference if the values look like one. The lone ones that miss go to `faults`.
  bool find(const Nodes& nodes, std::string_view name, const DraftTable& table, DraftType& type,
            std::vector<std::string>& faults);
  // The one table of which all these are keys, if there are enough to tell.
  DraftReference find_for_keys(const Counts& names) const;

 private:
  struct Target {
    DraftTable* table;
    // Empty for the key.
    std::string field;
    std::set<std::string_view> values;
    bool is_numeric = false;
  };
  // By the number of a target, how many of the values it has.
  using Hits = std::map<std::size_t, std::size_t>;

  void add_target(Target target);
  Hits count_hits(const Counts& values) const;
  // The fewest tables that have all the values as keys; none if that takes too many.
  DraftReference cover(Counts values) const;
  bool find_key(const Counts& values, std::string_view name, const DraftTable& own, DraftType& type,
                std::vector<std::string>& faults);
  bool find_message(const Counts& values, DraftType& type, std::vector<std::string>& faults) const;
  void find_godot_resource(const Counts& values, DraftType& type, std::vector<std::string>& faults) const;
  void find_unity_object(const Counts& values, DraftType& type);

  Draft& draft_;
  const Survey& survey_;
  Messages messages_;
  std::vector<Target> targets_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> targets_by_value_;
};

}  // namespace tabard
