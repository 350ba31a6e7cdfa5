#include "editor/rename.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "database/constraints.h"
#include "database/value_text.h"
#include "editor/mentions.h"
#include "load/scalar.h"
#include "read/respelling.h"

namespace tabard {
namespace {

using Role = Mention::Role;

// The built-in findings, which tell whether the content still hangs together. The project's own rules may well think
// otherwise of a new name, and an asset that is named after a key is the author's to move.
class Soundness {
 public:
  explicit Soundness(Compilation& checked) : summary_(checked.summary()) {
    for (const Finding& finding : checked.findings()) {
      if (is_counted(finding)) messages_[finding.rule].insert(finding.message);
    }
  }

  // What `checked` has lost of it; empty if nothing.
  std::string find_loss(Compilation& checked) const {
    const Soundness now(checked);
    const FindingsReport places{checked.findings(), checked.sources(), checked.schema().folder};
    for (const Finding& finding : checked.findings()) {
      if (!is_counted(finding)) continue;
      const auto old = messages_.find(finding.rule);
      if (old == messages_.end() ||
          (now.messages_.at(finding.rule).size() > old->second.size() && !old->second.contains(finding.message)))
        return fmt::format("that would bring {}: {}", places.place_of(checked.sources().locate(finding.position)),
                           finding.message);
    }
    if (now.summary_.records != summary_.records) return "that would join it with another record";
    const auto kind = static_cast<std::size_t>(std::ranges::find(coverage_findings(), &built_in::unresolved) -
                                               coverage_findings().begin());
    return now.summary_.coverage[kind] > summary_.coverage[kind] ? "some reference to it would be left behind" : "";
  }

 private:
  static bool is_counted(const Finding& finding) {
    return find_built_in(finding.rule) != nullptr && finding.rule != built_in::missing_asset.id &&
           finding.rule != built_in::stale_baseline.id;
  }

  Summary summary_;
  std::map<std::string, std::multiset<std::string>> messages_;
};

void drop_repeats(std::vector<TextEdit>& edits) {
  const auto place = [](const TextEdit& edit) { return std::tie(edit.path, edit.splice.begin); };
  std::ranges::sort(edits, {}, place);
  const auto repeats = std::ranges::unique(edits, {}, place);
  edits.erase(repeats.begin(), repeats.end());
}

class Renamer {
 public:
  Renamer(OpenProject& project, const Mention& here)
      : project_(project),
        compilation_(*project.compilation()),
        here_(here),
        symbol_(here.symbol.origin()),
        table_(*symbol_.record->shape->table),
        places_(compilation_.sources()) {
    // A record may have several values in a unique list.
    const auto is_other = [&](const Mention& one) {
      return symbol_.unique != nullptr && !equal_ignoring_case(one.name, here.name);
    };
    mentions_ = find_mentions(project, [&](const Symbol& symbol) { return symbol.origin() == symbol_; });
    std::erase_if(mentions_, is_other);
  }

  Result<std::vector<TextEdit>> edits_for(const std::string& name) {
    if (symbol_.unique == nullptr && !symbol_.is_parent_name && table_.key.size() > 1)
      return refusal("a key of several fields has no one name");
    if (std::ranges::count(mentions_, Role::definition, &Mention::role) == 0)
      return refusal(fmt::format("it is not written out at {}", place_of(symbol_.record->position)));
    if (const std::optional<Failure> failure = find_unread_file()) return *failure;

    std::vector<TextEdit> edits;
    for (const Mention& mention : mentions_) {
      const SourceFile& file = *compilation_.sources().file_at(mention.range);
      const std::string obstacle = obstacle_to(mention, file);
      const auto splices = obstacle.empty() ? respell(file, mention.range, mention.name, name) : std::nullopt;
      if (!splices) {
        return refusal(fmt::format("it is named at {}, {}", place_of(mention.range),
                                   obstacle.empty() ? "where it is not written out" : obstacle));
      }
      for (const Splice& splice : *splices) edits.push_back(places_.edit(file, splice));
    }
    drop_repeats(edits);
    return edits;
  }

  std::optional<Failure> check_name(const std::string& name) {
    if (trim(name).empty() || trim(name) != name || name.find_first_of("\r\n") != npos)
      return refusal("a name is one line, with no space at its ends");
    const Database& database = *compilation_.database();
    const Record* other = nullptr;
    if (symbol_.is_parent_name) {
      other = Statements(database, project_.read_files()).parent_named(table_, name);
    } else {
      const Field& field = symbol_.unique != nullptr ? *symbol_.unique : *table_.key[0];
      Arena arena;
      std::optional<Problem> problem;
      const Value value = read_scalar(name, {}, field.type->innermost(), arena, problem);
      if (!problem) problem = check_bounds(value, field);
      if (problem) return refusal(quote(field.name) + " " + problem->predicate);
      other = (symbol_.unique != nullptr ? database.unique.at(&field) : database[table_].index).find({&value, 1});
    }
    if (other == nullptr || other == symbol_.record) return std::nullopt;
    return refusal(fmt::format("{} already has {}, at {}", quote(table_.name), quote(name), place_of(other->position)));
  }

  Failure refusal(const std::string& reason) const {
    return {fmt::format("cannot rename {}: {}", quote(here_.name), reason)};
  }

 private:
  std::string place_of(Position position) const {
    const FindingsReport report{compilation_.findings(), compilation_.sources(), compilation_.schema().folder};
    return report.place_of(compilation_.sources().locate(position));
  }

  std::string obstacle_to(const Mention& mention, const SourceFile& file) const {
    if (file.is_built_in()) return "in a built-in pack";
    if (!file.sheets.empty()) return "in a workbook, which an editor of text cannot change";
    if (mention.is_implied) return "by the file's name or the record's place in it";
    return compilation_.files().status(file.path).is_read_only ? "in a file that is read-only" : "";
  }

  // What cannot be read may name it too.
  std::optional<Failure> find_unread_file() const {
    const std::string name = folded(here_.name);
    for (const auto& [order, file] : project_.read_files()) {
      const auto has_it = [&](std::string_view text) { return contains(folded(text), name); };
      if (!file.is_incomplete || (!file.lost.empty() && std::ranges::none_of(file.lost, has_it))) continue;
      return refusal(fmt::format("{} cannot be read whole, and may name it",
                                 quote(relative_path(compilation_.schema().folder, order.path))));
    }
    return std::nullopt;
  }

  OpenProject& project_;
  Compilation& compilation_;
  Mention here_;
  Symbol symbol_;
  const Table& table_;
  Places places_;
  std::vector<Mention> mentions_;
};

Result<Mention> mention_to_rename(const Question& question) {
  const std::vector<Mention> mentions = mentions_at(question);
  if (mentions.empty()) return Failure{"only a record's key can be renamed, and none that is known stands here"};
  return mentions[0];
}

Result<std::vector<TextEdit>> rename_in_project(const Question& question, const std::string& name) {
  const Result<Mention> here = mention_to_rename(question);
  if (!here) return here.failure();
  OpenProject& project = question.project;
  Renamer renamer(project, *here);
  Result<std::vector<TextEdit>> edits = renamer.edits_for(name);
  if (!edits) return edits;
  if (const std::optional<Failure> failure = renamer.check_name(name)) return *failure;

  const Soundness before(*project.compilation());
  std::string loss = "the project file would be at fault";
  const auto is_sound = [&](Compilation& edited) { return (loss = before.find_loss(edited)).empty(); };
  if (!project.try_edits(*edits, project.texts_of(*edits), is_sound)) return renamer.refusal(loss);
  return edits;
}

}  // namespace

Result<Renamable> prepare_rename(const Question& question) {
  const Result<Mention> here = mention_to_rename(question);
  if (!here) return here.failure();
  const Result<std::vector<TextEdit>> edits = Renamer(question.project, *here).edits_for(here->name);
  if (!edits) return edits.failure();
  const std::size_t begin = question.project.source_of(question.path)->offset(here->range);
  const auto own = std::ranges::find_if(
      *edits, [&](const TextEdit& edit) { return edit.path == question.path && edit.splice.begin >= begin; });
  if (own == edits->end()) return Failure{"it is not written out here"};
  return Renamable{own->span, here->name};
}

Result<std::vector<TextEdit>> rename(const Question& question, const std::string& name,
                                     std::span<OpenProject* const> projects) {
  Result<std::vector<TextEdit>> edits = rename_in_project(question, name);
  if (!edits) return edits;
  const std::vector<TextEdit> own = *edits;
  for (OpenProject* project : projects) {
    const auto shared = std::ranges::find_if(own, [&](const TextEdit& edit) { return project->reads(edit.path); });
    if (project == &question.project || shared == own.end()) continue;
    const Question there{*project, shared->path, "", shared->splice.begin};
    if (mentions_at(there).empty()) continue;
    Result<std::vector<TextEdit>> more = rename_in_project(there, name);
    if (!more) return more;
    std::ranges::move(*more, std::back_inserter(*edits));
  }
  drop_repeats(*edits);
  return edits;
}

}  // namespace tabard
