#include "rules/waivers.h"

#include <algorithm>

#include "base/glob.h"
#include "base/paths.h"
#include "base/text.h"

namespace tabard {
namespace {

// What a waiver's `key` may name besides a record: for coverage, a rule, a missing key, a field or a name.
std::optional<std::string> other_key(const Finding& finding) {
  if (finding.item.empty() || !is_coverage(finding.rule)) return std::nullopt;
  const bool has_table = finding.rule == built_in::unresolved.id || finding.rule == built_in::unset_field.id;
  return has_table ? finding.item.substr(finding.item.find('/') + 1) : finding.item;
}

}  // namespace

// Finds the waivers that could cover a finding without trying them all.
class WaiverIndex {
 public:
  WaiverIndex(const std::vector<CommentWaiver>& waivers, const SourceSet& sources, const Schema& schema)
      : waivers_(waivers), sources_(sources), schema_(schema) {
    for (std::size_t i = 0; i < waivers.size(); ++i) {
      const CommentWaiver& one = waivers[i];
      if (one.begin != Position::none) {
        by_file_[sources.file_at(one.begin)].push_back(i);
      } else {
        (one.waiver.key ? by_key_[folded(*one.waiver.key)] : others_).push_back(i);
      }
    }
  }

  std::vector<std::size_t> covering(const Finding& finding) {
    const SourceFile* file = sources_.file_at(finding.position);
    const SourceFile* record_file = sources_.file_at(finding.record);
    std::vector<std::size_t> used;
    for (const auto* candidates :
         {&others_, finding.key ? &by_key_[folded(*finding.key)] : &others_, &by_file_[file], &by_file_[record_file]}) {
      for (const std::size_t one : *candidates) {
        const Waiver& waiver = waivers_[one].waiver;
        if (!applies_to(waivers_[one], finding)) continue;
        const auto ignores_case = [&](const auto& table) {
          return table.name == finding.table && table.ignore_case.keys;
        };
        if (waiver.key && waiver.key != finding.key && std::ranges::none_of(schema_.tables, ignores_case)) continue;
        if (std::ranges::count(used, one) == 0) used.push_back(one);
      }
    }
    if (const std::optional<std::string> key = other_key(finding)) {
      for (const std::size_t one : by_key_[folded(*key)]) {
        if (applies_to(waivers_[one], finding) && std::ranges::count(used, one) == 0) used.push_back(one);
      }
    }
    return used;
  }

 private:
  // All but its key.
  bool applies_to(const CommentWaiver& one, const Finding& finding) const {
    const Waiver& waiver = one.waiver;
    const auto covers = [&](Position position) { return position >= one.begin && position < one.end; };
    const auto is_named = [&](Position position) {
      const SourceFile* file = sources_.file_at(position);
      return file != nullptr && matches_path(waiver.file, relative_path(schema_.folder, file->path));
    };
    return (one.begin == Position::none || covers(finding.position) || covers(finding.record)) &&
           matches_name(waiver.rule, finding.rule) && (waiver.table.empty() || waiver.table == finding.table) &&
           (waiver.file.empty() || is_named(finding.position) || is_named(finding.record));
  }

  const std::vector<CommentWaiver>& waivers_;
  const SourceSet& sources_;
  const Schema& schema_;
  std::map<const SourceFile*, std::vector<std::size_t>> by_file_;
  std::map<std::string, std::vector<std::size_t>> by_key_;
  std::vector<std::size_t> others_;
};

Waivers::Waivers(const Database& database, const SourceSet& sources) : database_(database) {
  for (const Waiver& waiver : database.schema.waivers) waivers_.push_back({waiver});
  for (const SourceFile* file : sources.files()) {
    if (file->may_have_waivers && database.files.contains(file->path))
      std::ranges::move(read_comment_waivers(*file, database.schema, malformed_), std::back_inserter(waivers_));
  }
  index_ = std::make_unique<WaiverIndex>(waivers_, sources, database.schema);
}

Waivers::~Waivers() = default;

std::vector<std::size_t> Waivers::covering(const Finding& finding) const {
  return waivers_.empty() ? std::vector<std::size_t>() : index_->covering(finding);
}

bool Waivers::may_cover(std::string_view rule) const {
  return std::ranges::any_of(waivers_, [&](const CommentWaiver& one) { return matches_name(one.waiver.rule, rule); });
}

std::size_t Waivers::apply(Findings& findings, std::vector<AppliedWaiver>& applied) {
  const Schema& schema = database_.schema;
  std::vector<std::size_t> uses(waivers_.size());
  std::vector<Findings> listed(waivers_.size());
  std::size_t waived = 0;
  std::erase_if(findings, [&](const Finding& finding) {
    const std::vector<std::size_t> used = covering(finding);
    for (const std::size_t one : used) {
      // A waiver of everything in a file is not in use for what nobody is told of.
      if (finding.severity != Severity::off || waivers_[one].waiver.rule.starts_with("coverage/")) ++uses[one];
      if (finding.severity != Severity::off && lists_waived) listed[one].push_back(finding);
    }
    if (used.empty()) return false;
    if (finding.severity != Severity::off) ++waived;
    return true;
  });
  Findings own = malformed_;
  // Where records were lost, so may be the findings that the waivers are for.
  const bool is_whole = std::ranges::none_of(database_.tables, &TableContent::is_incomplete);
  for (std::size_t i = 0; i < waivers_.size(); ++i) {
    const CommentWaiver& one = waivers_[i];
    const Rule* rule = schema.find_rule(one.waiver.rule);
    applied.push_back({one.waiver, uses[i], std::move(listed[i])});
    if (uses[i] > 0 || !is_whole || (rule != nullptr && rule->severity == Severity::off)) continue;
    report(own, built_in::unused_waiver, one.waiver.position,
           "this waiver of " + quote(one.waiver.rule) + " matches no finding")
        .with_help("delete it, if the fault is mended");
  }
  append(findings, std::move(own));
  return waived;
}

}  // namespace tabard
