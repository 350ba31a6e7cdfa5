// Says what would become of the findings if some cells had other values, and redoes only what reads those.
#pragma once

#include "rules/waivers.h"
#include "tune/live_values.h"

namespace tabard {

// A finding, or a rule's being skipped, as it is known from one trial to the next.
struct Fault {
  ReadGraph::Id node = ReadGraph::none;
  // Among those of its node. It does not change with the figures in its message.
  std::uint64_t identity = 0;

  bool operator==(const Fault&) const = default;
};

struct Verdict {
  enum class Kind : std::uint8_t { passes, remains, brings_finding, brings_skip };

  Kind kind = Kind::passes;
  // What remains or would be new.
  Fault fault;
  std::string_view rule;
  std::uint64_t turns = 0;
  // Something used up its whole budget.
  bool is_costly = false;

  bool passes() const { return kind == Kind::passes; }
};

class Trials {
 public:
  struct Project {
    Database& database;
    SharedWork& shared;
    const SourceSet& sources;
    // As they are reported, and the waivers as they were applied.
    const Findings& findings;
    std::span<const AppliedWaiver> waivers;
  };
  // A trial that passes has cleared its goal and, if it is whole, brings no error or warning.
  enum class Extent : std::uint8_t { goal, whole };

  // Of the notes, only those of the `wanted` rules can be goals.
  Trials(const Project& project, const std::set<const Field*>& varied, const std::set<std::string>& wanted);

  LiveValues& values() { return values_; }
  // It has no node if no varied field affects the finding.
  Fault fault_of(const Finding& finding) const;
  bool stands(const Fault& fault) const;
  // Whether its rule or field may read that one, by whatever way.
  bool may_rest_on(const Fault& fault, const Field& field);
  // Whether the content had it before any change.
  bool was_reported(const Fault& fault) const;
  // Before trials for another goal. With a `root`, the findings that other records once had may come back.
  void turn_away(std::optional<const Record*> root = std::nullopt);

  Verdict judge(std::span<const Setting> settings, const Fault& goal, Extent extent);
  // A whole one. While `look` runs, `values` can tell what was read.
  Verdict trace(std::span<const Setting> settings, const Fault& goal, const std::function<void(const Verdict&)>& look);
  // A whole one, which is kept if it passes. `cleared` then gains the reported findings that are gone.
  Verdict commit(std::span<const Setting> settings, std::span<const Fault> goals, std::vector<const Finding*>& cleared);

 private:
  using Id = ReadGraph::Id;
  struct Known {
    std::uint64_t identity;
    const Finding* reported = nullptr;
    std::vector<std::size_t> waivers;
  };
  struct Check {
    const Rule* rule;
    std::set<const Field*> fields;
    bool reads_circle, may_be_waived;
  };

  void add_checks(const Rule& rule, const std::set<std::string>& wanted);
  Verdict run(std::span<const Fault> goals, Extent extent);
  bool occurs(const Fault& fault);
  void sweep(Id id);
  bool take_item(const Value& holds);
  std::uint64_t item_identity(const Rule& rule);
  void take_findings(Id id, const Findings& findings);
  // `describe` is called only for a fault that is new, and only if that is needed.
  void meet(const Fault& fault, Verdict::Kind kind, std::string_view rule, Severity severity,
            const std::function<Finding()>& describe);
  // The node's faults are about to be found anew.
  void reopen(Id id);
  void check_waivers();
  void count_waiver_losses(Id id, const std::vector<Known>& now, std::map<std::size_t, std::ptrdiff_t>& losses) const;
  // By what the trial has worked out so far.
  bool is_left(const Fault& fault) const;
  const Known* find_known(const Fault& fault) const;
  void keep_faults(std::vector<const Finding*>& cleared);
  void end();

  Project project_;
  Waivers waivers_;
  std::vector<std::size_t> waiver_uses_;
  LiveValues values_;
  std::vector<Check> checks_;
  std::unordered_map<Id, std::vector<Known>> known_;
  std::map<std::pair<Id, std::uint64_t>, const Finding*> reported_;
  std::optional<const Record*> lenient_for_;
  // Only while the first trial, which changes nothing, finds what there is.
  std::unordered_map<std::string, const Finding*> unmatched_;
  std::unordered_map<const Finding*, Fault> faults_;
  bool is_first_ = true;

  // Of the trial. Nodes that had no faults, and have none, are not among the tried.
  std::unordered_map<Id, std::vector<Known>> tried_;
  Verdict block_;
  bool is_costly_ = false;
  // What last stood in the way, which is likely to again.
  Verdict last_block_;

  // Of the sweep: its check, and the one fault that is looked for, if it is not to find all.
  Id sweeping_ = ReadGraph::none;
  const Fault* sought_ = nullptr;
  bool has_found_ = false;
  std::function<bool(const Value&)> take_item_;
};

}  // namespace tabard
