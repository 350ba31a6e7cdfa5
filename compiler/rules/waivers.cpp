#include "rules/waivers.h"

#include <algorithm>
#include <set>

#include "base/glob.h"
#include "base/paths.h"
#include "base/text.h"
#include "database/value_text.h"
#include "rules/run_rules.h"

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
        comments_.push_back({one.begin, one.end, i});
      } else if (one.waiver.key) {
        by_key_[folded(*one.waiver.key)].push_back(i);
      } else {
        by_path_[fixed_start(one.waiver.file)].push_back(i);
      }
    }
    std::ranges::stable_sort(comments_, {}, &Comment::begin);
    for (std::size_t i = 1; i < comments_.size(); ++i)
      comments_[i].reach = std::max(comments_[i].reach, comments_[i - 1].reach);
  }

  std::vector<std::size_t> covering(const Finding& finding) {
    std::vector<std::size_t> in_project = under_path(finding.position);
    std::ranges::copy(under_path(finding.record), std::back_inserter(in_project));
    std::ranges::sort(in_project);
    const std::vector<std::size_t> keyed = finding.key ? by_key_[folded(*finding.key)] : std::vector<std::size_t>();
    std::vector<std::size_t> used;
    for (const auto& candidates : {in_project, keyed, around(finding.position), around(finding.record)}) {
      for (const std::size_t one : candidates) {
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
  struct Comment {
    // `reach` is the furthest end of this one and of all before it.
    Position begin, reach;
    std::size_t waiver;
  };

  // The whole steps before any wildcard.
  static std::string fixed_start(const std::string& glob) {
    if (!is_glob(glob)) return glob;
    return glob.substr(0, glob.rfind('/', glob.find_first_of("*{")) + 1);
  }

  // Those without a key or a place, whose `file` could match the one of this position.
  const std::vector<std::size_t>& under_path(Position position) {
    const SourceFile* file = sources_.file_at(position);
    const auto [known, is_new] = by_file_.try_emplace(file);
    const std::string path = is_new && file != nullptr ? relative_path(schema_.folder, file->path) : "";
    for (std::size_t size = 0; is_new && size <= path.size(); ++size) {
      const bool is_whole = size == 0 || size == path.size() || path[size - 1] == '/';
      if (const auto found = is_whole ? by_path_.find(path.substr(0, size)) : by_path_.end(); found != by_path_.end())
        std::ranges::copy(found->second, std::back_inserter(known->second));
    }
    return known->second;
  }

  // The comments that could reach this position.
  std::vector<std::size_t> around(Position position) const {
    const auto end = std::ranges::upper_bound(comments_, position, {}, &Comment::begin);
    std::vector<std::size_t> found;
    for (auto one = std::ranges::upper_bound(comments_.begin(), end, position, {}, &Comment::reach); one != end; ++one)
      found.push_back(one->waiver);
    return found;
  }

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
  std::map<std::string, std::vector<std::size_t>> by_key_, by_path_;
  std::vector<Comment> comments_;
};

Waivers::Waivers(const Database& database, const SourceSet& sources) : database_(database), sources_(sources) {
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

std::vector<bool> Waivers::over_skips(const Unjudged& unjudged) const {
  std::vector<bool> is_over(waivers_.size());
  std::map<const SourceFile*, std::set<std::string_view>> skipped_in;
  for (const Unjudged::Skip& skip : unjudged.skips) {
    Finding possible;
    possible.rule = skip.rule->id;
    if (skip.record != nullptr)
      skipped_in[sources_.file_at(attribute(possible, *skip.record).record)].insert(skip.rule->id);
    for (const std::size_t one : covering(possible)) is_over[one] = true;
  }
  // A comment may stand at any value of a record, and where a record ends is not kept.
  for (std::size_t i = 0; i < waivers_.size(); ++i) {
    const auto is_named = [&](std::string_view rule) { return matches_name(waivers_[i].waiver.rule, rule); };
    if (waivers_[i].begin != Position::none)
      is_over[i] = is_over[i] || std::ranges::any_of(skipped_in[sources_.file_at(waivers_[i].begin)], is_named);
  }
  return is_over;
}

std::size_t Waivers::apply(Findings& findings, const Unjudged& unjudged, std::vector<AppliedWaiver>& applied) {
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
  const std::vector<bool> is_over_skip = std::ranges::count(uses, 0U) > 0 ? over_skips(unjudged) : std::vector<bool>();
  for (std::size_t i = 0; i < waivers_.size(); ++i) {
    const CommentWaiver& one = waivers_[i];
    const Rule* rule = schema.find_rule(one.waiver.rule);
    applied.push_back({one.waiver, uses[i], std::move(listed[i])});
    if (uses[i] > 0 || !is_whole || is_over_skip[i] || (rule != nullptr && rule->severity == Severity::off)) continue;
    report(own, built_in::unused_waiver, one.waiver.position,
           "this waiver of " + quote(one.waiver.rule) + " matches no finding")
        .with_help("delete it, if the fault is mended");
  }
  append(findings, std::move(own));
  return waived;
}

}  // namespace tabard
