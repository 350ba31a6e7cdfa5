#include "driver/fixing.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"

namespace tabard {

using Status = EditOutcome::Status;

EditPlan Fixer::plan(Compilation& compilation) {
  std::vector<Finding*> findings;
  std::vector<EditGroup> groups;
  for (Finding& finding : compilation.findings()) {
    if (finding.fix.empty()) continue;
    findings.push_back(&finding);
    EditGroup& group = groups.emplace_back();
    for (const Fix& fix : finding.fix) group.push_back({fix.record, fix.field, fix.value, Edit::Kind::set, fix.item});
  }

  EditPlan plan = plan_edits(groups, *compilation.database(), compilation.sources(), compilation.files(), refusals_);
  declined_.clear();
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const EditOutcome& outcome = plan.outcomes[i];
    if (outcome.status == Status::made) continue;
    std::string reason = outcome.reason;
    if (outcome.status == Status::needless)
      reason = "the value is what the rule's fix gives, and still breaks the rule";
    if (outcome.status == Status::postponed) reason = "an earlier finding's fix is of the same value";
    findings[i]->with_note(Position::none, "not fixed: " + reason);
    ++declined_[reason];
  }
  return plan;
}

std::optional<Failure> Fixer::settle() {
  constexpr int most_rounds = 20;
  std::size_t needless_at_first = 0;
  for (int round = 0; round < most_rounds; ++round) {
    Compilation* compilation = check_();
    if (compilation == nullptr) return Failure{};
    EditPlan edits = plan(*compilation);
    const auto needless =
        static_cast<std::size_t>(std::ranges::count(edits.outcomes, Status::needless, &EditOutcome::status));
    if (round == 0) needless_at_first = needless;
    if (edits.files.empty()) {
      in_vain_ = needless - std::min(needless, needless_at_first);
      return std::nullopt;
    }

    for (const EditOutcome& outcome : edits.outcomes) {
      if (outcome.status == Status::made) ++fixed_[outcome.paths[0]];
    }
    for (auto& [path, file] : edits.files) {
      workspace_.set_unsaved(path, file.after);
      files_.try_emplace(path, file).first->second.after = std::move(file.after);
    }
  }
  return Failure{
      "the fixes do not settle, since rules undo each other's or keep changing a value, so nothing was written"};
}

std::optional<Failure> Fixer::save(FileSystem& files) {
  std::optional<Failure> first_failure;
  for (const auto& [path, file] : files_) {
    const Result<Replacement> replacement = files.replace(path, file.before, file.after);
    if (replacement && *replacement == Replacement::done) continue;
    refusals_[path] = replacement ? reason_for(*replacement) : "the file cannot be written";
    if (!replacement && !first_failure)
      first_failure = {"cannot write " + quote(path) + ": " + replacement.failure().message};
    fixed_.erase(path);
    workspace_.drop_unsaved(path);
  }
  if (first_failure && files_.size() > refusals_.size())
    first_failure->message +=
        "; the fixes of " + counted(files_.size() - refusals_.size(), "other file") + " are saved";
  if (refusals_.empty() || first_failure) return first_failure;

  // What is reported must be true of the files as they now are.
  Compilation* compilation = check_();
  if (compilation == nullptr) return Failure{};
  plan(*compilation);
  return std::nullopt;
}

std::size_t Fixer::count_fixed() const {
  std::size_t count = 0;
  for (const auto& [path, fixed] : fixed_) count += fixed;
  return count - std::min(count, in_vain_);
}

std::string Fixer::diff(const std::string& working_folder, DiffUse use) const {
  std::string text;
  for (const auto& [path, file] : files_) {
    if (file.before != file.after) text += unified_diff(relative_path(working_folder, path), file, use);
  }
  return text;
}

}  // namespace tabard
