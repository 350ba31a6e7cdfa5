#include "rules/fixes.h"

#include <algorithm>
#include <unordered_map>

#include "base/paths.h"
#include "read/respell.h"
#include "source/encoding.h"

namespace tabard {
namespace {

class FixPlanner {
 public:
  FixPlanner(const Findings& findings, const Database& database, const SourceSet& sources, const FileSystem& files)
      : database_(database), sources_(sources), files_(files) {
    for (const Finding& finding : findings) {
      for (const Edit& edit : finding.fix) users_[edit.position];
    }
    if (!users_.empty()) count_users();
  }

  // All of a finding's edits are made, or none. Returns why not, or nothing.
  std::optional<std::string> add(const Finding& finding) {
    std::vector<std::pair<Position, Respelling>> changes;
    for (const Edit& edit : finding.fix) {
      if (!edit.refusal.empty()) return edit.refusal;
      const SourceFile& file = *sources_.file_at(edit.position);
      if (std::optional<std::string> refusal = check_file(file)) return refusal;
      if (users_[edit.position] > 1) return "the value is shared by several records, through an alias or a span";
      Result<Respelling> change = respell(file, file.offset(edit.position), edit.value);
      if (!change) return change.failure().message;
      if (!encode(change->text, originals_[&file].encoding)) return "the file's encoding cannot hold the new value";
      if (file.text.compare(file.offset(edit.position), change->length, change->text) != 0)
        changes.emplace_back(edit.position, std::move(*change));
    }
    if (changes.empty()) {
      ++result_.in_vain;
      return "the value is what the rule's fix gives, and still breaks the rule";
    }
    // A value that two findings want changed waits for the next round.
    if (std::ranges::any_of(changes, [&](const auto& change) { return changes_.contains(change.first); }))
      return std::nullopt;
    changes_.insert(changes.begin(), changes.end());
    ++result_.findings;
    return std::nullopt;
  }

  FixedFiles finish() {
    for (auto change = changes_.begin(); change != changes_.end();) {
      const SourceFile* file = sources_.file_at(change->first);
      const DecodedText& original = originals_[file];
      std::string text;
      std::size_t copied = 0;
      for (; change != changes_.end() && sources_.file_at(change->first) == file; ++change) {
        const std::size_t offset = file->offset(change->first);
        if (offset < copied) continue;
        text.append(original.text, copied, offset - copied).append(change->second.text);
        copied = offset + change->second.length;
      }
      if (auto bytes = encode(text.append(original.text, copied), original.encoding))
        result_.bytes[file->path] = std::move(*bytes);
    }
    return std::move(result_);
  }

 private:
  void count_users() {
    for (const Table& table : database_.schema.tables) {
      std::unordered_map<Position, const Record*> last_user;
      for (const Record* record : database_[table].records) {
        for (const Field& field : table.shape->fields) {
          if (field.is_computed()) continue;
          for_each_plain_value((*record)[field.index], *field.type, field,
                               [&](const Value& value, const Type& /*type*/, const Field& /*holder*/) {
                                 if (value.has(Value::inherited) || !users_.contains(value.position)) return;
                                 const auto [user, is_first] = last_user.emplace(value.position, record);
                                 if (!is_first && user->second != record) users_[value.position] = 2;
                               });
        }
      }
    }
  }

  std::optional<std::string> check_file(const SourceFile& file) {
    const auto [entry, is_new] = refusals_.try_emplace(&file);
    if (!is_new) return entry->second;
    const auto layer = database_.files.find(file.path);
    const std::string real = files_.real_path(file.path);
    const auto holds_it = [&](const Layer& one) {
      return !one.is_pack_data && is_inside(files_.real_path(one.folder), real);
    };
    if (layer == database_.files.end() || database_.schema.layers[layer->second].is_pack_data)
      return entry->second = "the value belongs to a pack or a project file";
    if (std::ranges::none_of(database_.schema.layers, holds_it))
      return entry->second = "the file lies outside the layers";
    if (file.format == Format::xlsx) return entry->second = "a workbook is never rewritten";
    // The source's text has lost its lone carriage returns, so the file is read again.
    const Result<std::string> bytes = files_.read(file.path);
    const DecodedText& original = originals_[&file] = decode(bytes ? *bytes : "", file.named_encoding);
    const auto is_same = [](char held, char read) { return held == read || read == '\r'; };
    if (!std::ranges::equal(file.text, original.text, is_same))
      return entry->second = "the file changed while it was being checked";
    if (!bytes || encode(original.text, original.encoding) != *bytes)
      return entry->second = "the file's bytes would not survive being written again in its encoding";
    return std::nullopt;
  }

  const Database& database_;
  const SourceSet& sources_;
  const FileSystem& files_;
  // Over 1 where several records of a table have the value at that position.
  std::unordered_map<Position, int> users_;
  std::map<const SourceFile*, std::optional<std::string>> refusals_;
  std::map<const SourceFile*, DecodedText> originals_;
  std::map<Position, Respelling> changes_;
  FixedFiles result_;
};

}  // namespace

FixedFiles plan_fixes(Findings& findings, const Database& database, const SourceSet& sources, const FileSystem& files) {
  FixPlanner planner(findings, database, sources, files);
  std::map<std::string, std::size_t> declined;
  for (Finding& finding : findings) {
    if (const auto refusal = finding.fix.empty() ? std::nullopt : planner.add(finding)) {
      finding.with_note(Position::none, "not fixed: " + *refusal);
      ++declined[*refusal];
    }
  }
  FixedFiles fixed = planner.finish();
  fixed.declined = std::move(declined);
  return fixed;
}

}  // namespace tabard
