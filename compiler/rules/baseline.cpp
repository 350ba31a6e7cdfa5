#include "rules/baseline.h"

#include <fmt/format.h>

#include <map>
#include <unordered_map>
#include <utility>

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

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_character(text[at - 1])) && (end == text.size() || !is_word_character(text[end])))
      return true;
  }
  return false;
}

// An entry without an item holds any item's finding, unless their messages show that it was written for another.
bool may_be_for(const BaselineEntry& entry, const Finding& finding) {
  return !entry.item.empty() || finding.item.empty() ||
         std::ranges::none_of(split(finding.item, ", "), [&](std::string_view item) {
           return has_word(finding.message, item) && !has_word(entry.message, item);
         });
}

// The closest matches come first, so that what is left over is what is new.
enum class Match : std::uint8_t { unchanged, moved_in_list, reworded };

std::string match_text(BaselineEntry entry, Match match) {
  if (match == Match::moved_in_list) {
    entry.field = without_positions(entry.field);
    entry.message = without_positions(entry.message);
  }
  // An item that has a name is the same wherever it stands.
  if (match == Match::reworded && !entry.item.empty()) entry.field = without_positions(entry.field);
  return identity_text(entry) + entry.item + '\0' + (match == Match::reworded ? "" : entry.message);
}

// Takes one from an entry that holds the finding. False if none does.
bool take_entry(std::vector<BaselineEntry*>& entries, const Finding& finding) {
  const auto found = std::find_if(entries.rbegin(), entries.rend(),
                                  [&](const BaselineEntry* entry) { return may_be_for(*entry, finding); });
  if (found == entries.rend()) return false;
  if (--(*found)->count == 0) entries.erase(std::next(found).base());
  return true;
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
                       text("item"),
                       text("message"),
                       static_cast<std::size_t>(count),
                       node.position,
                       node.child("key") != nullptr ? node.child("key")->position : Range()};
}

}  // namespace

BaselineEntry identify(const Finding& finding, const SourceSet& sources, const std::string& folder) {
  if (is_about_item_alone(finding)) return {.rule = finding.rule, .item = finding.item, .message = finding.message};
  const SourceFile* file = finding.key ? nullptr : sources.file_at(finding.position);
  return {finding.rule,  finding.table, finding.key,    file != nullptr ? relative_path(folder, file->path) : "",
          finding.field, finding.item,  finding.message};
}

std::string identity_text(const BaselineEntry& entry) {
  return join({entry.rule, entry.table, entry.key ? "=" + *entry.key : "", entry.file, entry.field,
               is_coverage(entry.rule) ? entry.item : ""},
              std::string(1, '\0'));
}

std::string write_baseline(const Findings& findings, const SourceSet& sources, const std::string& folder) {
  std::map<std::string, BaselineEntry> entries;
  for (const Finding& finding : findings) {
    const BaselineEntry entry = identify(finding, sources, folder);
    const auto [held, is_new] = entries.emplace(identity_text(entry) + entry.message + '\0' + entry.item, entry);
    held->second.count += is_new ? 0 : 1;
  }
  JsonWriter json(2);
  json.open_object().key("version").integer(1).key("findings").open_array();
  for (const auto& [identity, entry] : entries) {
    json.open_object().key("rule").text(entry.rule).text_if_any("table", entry.table);
    if (entry.key) json.key("key").text(*entry.key);
    json.text_if_any("file", entry.file)
        .text_if_any("field", entry.field)
        .text_if_any("item", entry.item)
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

std::size_t apply_baseline(std::vector<BaselineEntry> entries,
                           const std::function<bool(const BaselineEntry&)>& was_judged, Findings& findings,
                           const SourceSet& sources, const std::string& folder) {
  const std::size_t before = findings.size();
  Findings unread;
  for (const Match match : {Match::unchanged, Match::moved_in_list, Match::reworded}) {
    std::unordered_map<std::string, std::vector<BaselineEntry*>> open;
    for (BaselineEntry& entry : entries) {
      if (entry.count > 0) open[match_text(entry, match)].push_back(&entry);
    }
    const auto is_held = [&](const BaselineEntry& identity, const Finding& finding) {
      const auto found = open.find(match_text(identity, match));
      return found != open.end() && take_entry(found->second, finding);
    };
    std::erase_if(findings, [&](const Finding& finding) {
      BaselineEntry identity = identify(finding, sources, folder);
      if (!is_held(identity, finding) && (std::exchange(identity.item, "").empty() || !is_held(identity, finding)))
        return false;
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
    if (entry.count == 0 || !was_judged(entry)) continue;
    const std::string subject = entry.key.value_or(entry.file.empty() ? entry.item : entry.file);
    report(findings, built_in::stale_baseline, entry.position,
           fmt::format("fixed: {} no longer occurs for {}", entry.rule, quote(subject)))
        .with_help("write the baseline again, so that it cannot come back unnoticed");
  }
  return held;
}

}  // namespace tabard
