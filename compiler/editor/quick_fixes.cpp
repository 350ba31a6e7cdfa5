#include "editor/quick_fixes.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "driver/tuning.h"
#include "edit/edit.h"
#include "read/respelling.h"
#include "source/encoding.h"
#include "tune/tuner.h"

namespace tabard {
namespace {

// Tuning and waiving are each proved by a check, so a selection of many findings gets them for its first few.
constexpr std::size_t most_findings_tried = 4;
// An editor asks whenever the caret rests on a finding.
constexpr std::size_t tuning_haste = 10;

struct Candidate {
  QuickFix fix;
  bool needs_proof = false;
};

class FixFinder {
 public:
  explicit FixFinder(OpenProject& project)
      : project_(project),
        compilation_(*project.last_check()),
        places_(compilation_.sources()),
        maker_(compilation_, project.file()) {}

  std::vector<Candidate> find(const Question& question) {
    std::size_t count = 0;
    for (const Finding& finding : compilation_.findings()) {
      const SourceFile* file = compilation_.sources().file_at(finding.position);
      if (file == nullptr || file->path != question.path || !lies_in(finding.position, *file, question)) continue;
      finding_ = &finding;
      add_suggestion(*file);
      if (project_.compilation() == nullptr) continue;
      add_rules_fix();
      if (++count > most_findings_tried) continue;
      add_tuning();
      add_waiver(*file);
    }
    return std::move(candidates_);
  }

 private:
  static bool lies_in(Range range, const SourceFile& file, const Question& question) {
    const std::size_t size = file.text.size();
    return file.offset(range) <= line_end(file.text, std::min(question.end, size)) &&
           file.offset(range.end()) >= line_start(file.text, std::min(question.begin, size));
  }

  void add(std::string title, std::vector<TextEdit> edits, bool needs_proof) {
    const auto is_same = [&](const Candidate& other) {
      const auto fields = [](const TextEdit& edit) { return std::tie(edit.path, edit.span, edit.splice.text); };
      return std::ranges::equal(other.fix.edits, edits, {}, fields, fields);
    };
    if (edits.empty() || std::ranges::any_of(candidates_, is_same)) return;
    candidates_.push_back(
        {{std::move(title), maker_.make(*finding_).second, std::move(edits), !needs_proof}, needs_proof});
  }

  void add_suggestion(const SourceFile& file) {
    const auto splices =
        finding_->meant.empty() ? std::nullopt : respell(file, finding_->position, finding_->written, finding_->meant);
    std::vector<TextEdit> edits;
    for (const Splice& splice : splices.value_or(std::vector<Splice>())) edits.push_back(places_.edit(file, splice));
    add("Change to " + quote(finding_->meant), std::move(edits), false);
  }

  // None if the group cannot be written, or not as text.
  std::vector<TextEdit> text_edits(const EditGroup& group) {
    const EditPlan plan =
        plan_edits({&group, 1}, *compilation_.database(), compilation_.sources(), compilation_.files());
    std::vector<TextEdit> edits;
    for (const auto& [path, edited] : plan.files) {
      if (!edited.format->is_text()) return {};
      const SourceFile& file = *project_.source_of(path);
      SourceSet own;
      const std::string_view before = file.text;
      const std::string_view after = own.add({.text = decode(edited.after, edited.named_encoding).text})->text;
      auto begin = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
      const auto splits = [&](std::size_t at) {
        return at > 0 && at < before.size() &&
               (is_continuation(before[at]) || before.substr(at - 1).starts_with("\r\n"));
      };
      while (splits(begin)) --begin;
      std::size_t kept = 0;
      while (begin + kept < std::min(before.size(), after.size()) && before.rbegin()[kept] == after.rbegin()[kept])
        ++kept;
      while (kept > 0 && splits(before.size() - kept)) --kept;
      edits.push_back(places_.edit(
          file, {begin, before.size() - kept, std::string(after.substr(begin, after.size() - kept - begin))}));
    }
    return edits;
  }

  void add_rules_fix() {
    EditGroup group;
    std::vector<std::string> changes;
    for (const Fix& fix : finding_->fix) {
      group.push_back({fix.record, fix.field, fix.value, Edit::Kind::set, fix.item});
      changes.push_back(fmt::format("{} to {}", quote(fix.field->name), fix.value));
    }
    if (!group.empty()) add("Set " + join(changes, " and "), text_edits(group), false);
  }

  // The field that the finding points at, and those that are marked; where there are neither, any of the table's.
  std::vector<std::vector<Varied>> choices_to_vary() {
    const Schema& schema = compilation_.schema();
    std::vector<std::vector<Varied>> choices;
    if (auto own = find_varied({field_at_fault(*finding_)}, schema)) choices.push_back(std::move(*own));
    if (auto marked = find_varied({}, schema)) choices.push_back(std::move(*marked));
    const Table* table = find_named(schema.tables, finding_->table);
    if (!choices.empty() || table == nullptr) return choices;
    choices.emplace_back();
    for (const Field& field : table->shape->fields) {
      if (const auto one = find_varied({table->name + "." + field.name}, schema)) choices[0].push_back(one->front());
    }
    return choices;
  }

  void add_tuning() {
    if (!may_be_tuned(*finding_, compilation_.schema())) return;
    for (std::vector<Varied>& varied : choices_to_vary()) {
      if (varied.empty() || project_.is_called_off()) continue;
      const Proposal proposal = propose({*compilation_.database(), compilation_.shared_work(), compilation_.sources(),
                                         compilation_.findings(), compilation_.waivers()},
                                        {std::move(varied), {finding_}, false, tuning_haste});
      EditGroup group;
      std::vector<std::string> changes;
      for (const Proposal::Change& change : proposal.changes) {
        const auto& [root, holder, field, value] = change.place;
        group.push_back(
            {holder, field, change.after, Edit::Kind::set, field->type->is_collection() ? value : nullptr, root});
        const bool is_own = change.table == finding_->table && (!finding_->key || change.key == finding_->key);
        changes.push_back(fmt::format("{}{} from {} to {}", quote(change.field),
                                      is_own ? "" : " of " + quote(change.key), change.before, change.after));
      }
      if (proposal.unsolved.empty() && !group.empty()) add("Tune " + join(changes, " and "), text_edits(group), true);
    }
  }

  // Above the record, since a comment cannot stand everywhere inside one.
  void add_waiver(const SourceFile& own_file) {
    if (finding_->rule.starts_with("syntax/") || finding_->rule.starts_with("schema/")) return;
    const Position position = first_known(finding_->record, finding_->position);
    const SourceFile& file = finding_->record != Position::none ? *compilation_.sources().file_at(position) : own_file;
    if (file.format == nullptr || !file.format->is_text() || file.is_built_in()) return;
    const CommentMarks& marks = file.format->comments;
    const std::string comment =
        marks.line[0].empty()
            ? fmt::format("{} tabard: allow {}: TODO: say why {}", marks.open, finding_->rule, marks.close)
            : fmt::format("{} tabard: allow {} -- TODO: say why", marks.line[0], finding_->rule);
    const std::string_view text = file.text;
    const std::size_t line = line_start(text, file.offset(position));
    const std::size_t indentation = marks.place == CommentMarks::Place::line_start
                                        ? 0
                                        : std::min(text.find_first_not_of(" \t", line), text.size()) - line;
    const char* line_break = text.substr(0, next_line(text, 0)).ends_with("\r\n") ? "\r\n" : "\n";
    add(fmt::format("Waive {} here", quote(finding_->rule)),
        {places_.edit(file, {line, line, std::string(text.substr(line, indentation)) + comment + line_break})}, true);
  }

  OpenProject& project_;
  Compilation& compilation_;
  Places places_;
  DiagnosticMaker maker_;
  const Finding* finding_ = nullptr;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<QuickFix> find_quick_fixes(const Question& question) {
  OpenProject& project = question.project;
  std::vector<Candidate> candidates = FixFinder(project).find(question);
  std::vector<TextEdit> to_prove;
  for (const Candidate& candidate : candidates) {
    if (candidate.needs_proof) std::ranges::copy(candidate.fix.edits, std::back_inserter(to_prove));
  }
  if (!to_prove.empty()) {
    const std::map<std::string, std::string> texts = project.texts_of(to_prove);
    const FaultCounts faults(*project.compilation());
    std::map<std::string, std::ptrdiff_t> counts;
    for (const Finding& finding : project.compilation()->findings()) ++counts[finding.rule];
    std::erase_if(candidates, [&](const Candidate& candidate) {
      const std::string& rule = candidate.fix.diagnostic.rule;
      return candidate.needs_proof && !project.try_edits(candidate.fix.edits, texts, [&](Compilation& edited) {
        return std::ranges::count(edited.findings(), rule, &Finding::rule) < counts[rule] &&
               !FaultCounts(edited).adds_to(faults);
      });
    });
  }
  std::vector<QuickFix> fixes;
  fixes.reserve(candidates.size());
  for (Candidate& candidate : candidates) fixes.push_back(std::move(candidate.fix));
  return fixes;
}

}  // namespace tabard
