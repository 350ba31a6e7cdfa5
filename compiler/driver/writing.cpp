#include "driver/writing.h"

#include <fmt/format.h>

#include "base/paths.h"
#include "base/text.h"
#include "database/addresses.h"
#include "driver/query.h"
#include "load/scalar.h"
#include "print/markdown.h"
#include "print/terminal.h"

namespace tabard {
namespace {

using Status = EditOutcome::Status;

Result<const Record*> find_assigned(const Assignment& assignment, const Database& database) {
  Result<const Record*> record = find_record(database, assignment.table->name, assignment.key);
  if (record) return record;
  for (const auto& [parent, name] : database[*assignment.table].parent_names) {
    if (name == assignment.key) return parent;
  }
  return record;
}

Result<Edit> edit_for(const Assignment& assignment, const Database& database) {
  const Assignment::Step& last = assignment.steps.back();
  if (last.type->is_collection() || last.type->is(TypeKind::record) || last.type->is(TypeKind::flags))
    return Failure{"only one plain value can be written at a time"};
  const Result<const Record*> root = find_assigned(assignment, database);
  if (!root) return root.failure();
  const bool is_removal = assignment.value->kind == NodeKind::null || is_none(assignment.text, *last.field, *last.type);
  Edit edit{.value = assignment.text,
            .kind = is_removal ? Edit::Kind::remove : Edit::Kind::set,
            .root = *root,
            .overrides = true};
  if (is_removal && last.item) return Failure{"an item cannot be emptied"};

  const Value whole = Value::of_record(const_cast<Record*>(*root));
  const Value* cell = &whole;
  const Type* type = nullptr;
  for (const Assignment::Step& step : assignment.steps) {
    if (cell == nullptr || !(step.item ? cell->is_collection() : cell->is(ValueKind::record)))
      return Failure{"the record that would hold " + quote(step.field->name) + " is not written"};
    if (step.item && type != nullptr) {
      cell = edit.item = find_item(*cell, *type, *step.field, *step.item);
      if (cell == nullptr) return Failure{quote(step.field->name) + " has no such entry yet"};
    } else {
      edit.record = cell->record;
      edit.field = step.field;
      edit.item = nullptr;
      cell = &cell_of(*cell->record, *step.field);
    }
    type = step.type;
  }
  return edit;
}

}  // namespace

Writing::Writing(Compilation& project, const std::vector<std::vector<std::size_t>>& groups) {
  std::vector<EditGroup> edits;
  for (const std::vector<std::size_t>& numbers : groups) {
    Group group;
    EditGroup own;
    std::string obstacle;
    for (const std::size_t number : numbers) {
      const Assignment& assignment = project.schema().assignments[number];
      group.parts.push_back(
          {fmt::format("{}.{}={}", address_text(*assignment.table, assignment.key), assignment.path, assignment.text)});
      const Result<Edit> edit = edit_for(assignment, *project.database());
      if (edit) own.push_back(*edit);
      if (!edit) obstacle = edit.failure().message;
    }
    if (!obstacle.empty()) {
      decline(group, obstacle);
      continue;
    }
    groups_.push_back(std::move(group));
    edits.push_back(std::move(own));
  }
  plan_ = plan_edits(edits, *project.database(), project.sources(), project.files());
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const EditOutcome& outcome = plan_.outcomes[i];
    if (outcome.status == Status::made) groups_[i].paths = outcome.paths;
    if (outcome.status == Status::declined) decline(groups_[i], outcome.reason);
    if (outcome.status == Status::postponed) decline(groups_[i], "another change is of the same text");
  }
}

void Writing::decline(Group& group, const std::string& reason) {
  for (const Unwritten& part : group.parts) unwritten_.push_back({part.setting, reason});
  group.paths.clear();
}

void Writing::lay_over(FileSystem& files) const {
  for (const auto& [path, file] : plan_.files) files.write(path, file.after);
}

void Writing::give_up(const std::string& reason) {
  for (Group& group : groups_) {
    if (!group.paths.empty()) decline(group, reason);
  }
  plan_.files.clear();
}

void Writing::save(FileSystem& files) {
  std::erase_if(plan_.files, [&](const auto& entry) {
    const Result<Replacement> replacement = files.replace(entry.first, entry.second.before, entry.second.after);
    if (replacement && *replacement == Replacement::done) return false;
    const std::string reason =
        replacement ? reason_for(*replacement) : "the file cannot be written: " + replacement.failure().message;
    for (Group& group : groups_) {
      if (std::ranges::count(group.paths, entry.first) > 0) decline(group, reason);
    }
    return true;
  });
}

std::string Writing::summary() const {
  std::size_t values = 0;
  for (const Group& group : groups_) values += group.paths.empty() ? 0 : group.parts.size();
  return values == 0 ? "Wrote nothing.\n"
                     : fmt::format("Wrote {} to {}.\n", counted(values, "value"), counted(plan_.files.size(), "file"));
}

std::string Writing::as_text() const {
  std::string text;
  for (const Unwritten& one : unwritten_)
    text += printable(fmt::format("Not written: {}: {}.", one.setting, one.reason)) + "\n";
  return text + summary();
}

std::string Writing::as_markdown() const {
  std::vector<std::string> rows;
  rows.reserve(unwritten_.size());
  for (const Unwritten& one : unwritten_)
    rows.push_back(fmt::format("| {} | {} |", markdown_code(one.setting), markdown_code(one.reason)));
  return (rows.empty() ? "" : "### Not written\n\n| Value | Reason |\n|---|---|\n" + markdown_rows(rows)) + summary();
}

void Writing::write(JsonWriter& json, const std::string& working_folder) const {
  json.key("written").open_array();
  for (const auto& [path, file] : plan_.files) json.text(relative_path(working_folder, path));
  json.close().key("not_written").open_array();
  for (const Unwritten& one : unwritten_)
    json.open_object().key("set").text(one.setting).key("reason").text(one.reason).close();
  json.close();
}

}  // namespace tabard
