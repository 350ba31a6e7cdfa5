#include "rules/baseline.h"

#include <fmt/core.h>

#include <map>
#include <unordered_map>

#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "print/json_writer.h"
#include "read/reader.h"
#include "read/text_file.h"

namespace tabard {
namespace {

// `attacks[1].level` as `attacks[].level`.
std::string without_positions(std::string text) {
  for (std::size_t open = text.find('['); open != npos; open = text.find('[', open + 1)) {
    const std::size_t close = text.find_first_not_of("0123456789", open + 1);
    if (close != npos && text[close] == ']') text.erase(open + 1, close - open - 1);
  }
  return text;
}

std::optional<BaselineEntry> read_entry(const Node& node) {
  const auto text = [&](std::string_view name) {
    return std::string(node.child(name) != nullptr ? node.child(name)->text : "");
  };
  const std::int64_t count = parse_integer(text("count")).value_or(0);
  if (node.kind != NodeKind::map || text("rule").empty() || count < 1) return std::nullopt;
  return BaselineEntry{text("rule"),
                       text("table"),
                       node.child("key") != nullptr ? std::optional(text("key")) : std::nullopt,
                       text("file"),
                       text("field"),
                       text("message"),
                       static_cast<std::size_t>(count),
                       node.position};
}

}  // namespace

BaselineEntry identify(const Finding& finding, const SourceSet& sources, const std::string& folder) {
  const SourceFile* file = finding.key ? nullptr : sources.file_at(finding.position);
  return {finding.rule,  finding.table,  finding.key, file != nullptr ? relative_path(folder, file->path) : "",
          finding.field, finding.message};
}

std::string identity_text(const BaselineEntry& entry) {
  return join({entry.rule, entry.table, entry.key ? "=" + *entry.key : "", entry.file, entry.field, ""},
              std::string(1, '\0'));
}

std::string write_baseline(const Findings& findings, const SourceSet& sources, const std::string& folder) {
  std::map<std::string, BaselineEntry> entries;
  for (const Finding& finding : findings) {
    const BaselineEntry entry = identify(finding, sources, folder);
    const auto [held, is_new] = entries.emplace(identity_text(entry) + entry.message, entry);
    held->second.count += is_new ? 0 : 1;
  }
  JsonWriter json(2);
  json.open_object().key("version").integer(1).key("findings").open_array();
  for (const auto& [identity, entry] : entries) {
    json.open_object().key("rule").text(entry.rule).text_if_any("table", entry.table);
    if (entry.key) json.key("key").text(*entry.key);
    json.text_if_any("file", entry.file)
        .text_if_any("field", entry.field)
        .key("count")
        .count(entry.count)
        .key("message")
        .text(entry.message)
        .close();
  }
  return json.close().close().finish();
}

std::optional<std::vector<BaselineEntry>> read_baseline(const std::string& path, const FileSystem& files,
                                                        SourceSet& sources, Findings& findings) {
  constexpr const char* help = "restore it, or write a new one with `tabard check --write-baseline FILE`";
  if (files.status(path).kind != FileKind::file) {
    report_file(findings, built_in::bad_baseline, path, sources, "this baseline does not exist")
        .with_help(std::string(help) + "; in `tabard.yaml`, its path starts from the project's folder");
    return std::nullopt;
  }
  Arena arena;
  const SourceFile* file = read_text_file(files, path, format_named("json"), "utf-8", sources, findings);
  const Node* root = file != nullptr ? read_document(*file, arena, findings) : nullptr;
  if (root == nullptr) return std::nullopt;
  const auto fail = [&](const Node& node, const char* message) {
    report(findings, built_in::bad_baseline, node.position, message).with_help(help);
    return std::nullopt;
  };
  const Node* version = root->child("version");
  const Node* list = root->child("findings");
  if (version == nullptr || list == nullptr || list->kind != NodeKind::list)
    return fail(*root, "this is not a baseline: it needs `version` and `findings`");
  if (version->text != "1") return fail(*version, "this program reads baselines of version 1");
  std::vector<BaselineEntry> entries;
  for (const Node& node : *list) {
    std::optional<BaselineEntry> entry = read_entry(node);
    if (!entry) return fail(node, "this entry of the baseline needs a `rule` and a `count` of 1 or more");
    entries.push_back(std::move(*entry));
  }
  return entries;
}

std::size_t apply_baseline(std::vector<BaselineEntry> entries, bool reports_fixed, Findings& findings,
                           const SourceSet& sources, const std::string& folder) {
  const std::size_t before = findings.size();
  Findings unread;
  // The closest matches come first, so that what is left over is what is new.
  enum class Match : std::uint8_t { unchanged, moved_in_list, reworded };
  for (const Match match : {Match::unchanged, Match::moved_in_list, Match::reworded}) {
    const auto text_of = [&](const BaselineEntry& entry) {
      if (match != Match::moved_in_list) return identity_text(entry) + (match == Match::unchanged ? entry.message : "");
      BaselineEntry anywhere = entry;
      anywhere.field = without_positions(entry.field);
      return identity_text(anywhere) + without_positions(entry.message);
    };
    std::unordered_map<std::string, std::vector<BaselineEntry*>> open;
    for (BaselineEntry& entry : entries) {
      if (entry.count > 0) open[text_of(entry)].push_back(&entry);
    }
    std::erase_if(findings, [&](const Finding& finding) {
      const auto found = open.find(text_of(identify(finding, sources, folder)));
      if (found == open.end() || found->second.empty()) return false;
      if (--found->second.back()->count == 0) found->second.pop_back();
      if (finding.severity == Severity::error && finding.rule.starts_with("syntax/")) unread.push_back(finding);
      return true;
    });
  }
  const std::size_t held = before - findings.size();
  for (Finding& finding : unread) {
    finding.severity = Severity::note;
    findings.push_back(
        finding.with_note(Position::none, "this is in the baseline, but what cannot be read is not checked"));
  }
  for (const BaselineEntry& entry : entries) {
    if (entry.count == 0 || !reports_fixed) continue;
    const std::string subject = entry.key ? *entry.key : entry.file;
    report(findings, built_in::stale_baseline, entry.position,
           fmt::format("fixed: {} no longer occurs for {}", entry.rule, quote(subject)))
        .with_help("write the baseline again, so that it cannot come back unnoticed");
  }
  return held;
}

}  // namespace tabard
