#include "rules/waivers.h"

#include <algorithm>

#include "base/glob.h"
#include "base/paths.h"
#include "base/text.h"

namespace tabard {
namespace {

struct ActiveWaiver {
  Waiver waiver;
  // What a comment covers.
  Position begin = Position::none, end = Position::none;
  std::size_t uses = 0;
};

// Where the comment opens whose first words are at `offset`; npos if they are not a comment's, but a value's.
std::size_t comment_start(const SourceFile& file, std::size_t offset) {
  const std::string_view before = std::string_view(file.text).substr(0, offset);
  const CommentMarks& marks = file.format->comments;
  const std::string_view opened = before.substr(0, before.find_last_not_of(marks.line.empty() ? " \t\r\n" : " \t") + 1);
  const std::string_view mark = !marks.line.empty() && opened.ends_with(marks.line) ? marks.line : marks.open;
  if (mark.empty() || !opened.ends_with(mark)) return npos;
  const std::size_t start = opened.size() - mark.size();
  const std::string_view code = before.substr(line_start(before, start), start - line_start(before, start));
  const bool is_in_text =
      std::ranges::count(code, '"') % 2 == 1 ||
      (marks.place == CommentMarks::Place::after_space && !code.empty() && !is_space(code.back())) ||
      (marks.place == CommentMarks::Place::line_start && !code.empty()) ||
      (contains(code, ": '") && std::ranges::count(code, '\'') % 2 == 1);
  return is_in_text ? npos : start;
}

// The line that the comment is on, or else the next that is no comment, and the lines indented under that.
std::pair<std::size_t, std::size_t> covered_by(std::string_view text, std::size_t start, std::size_t end) {
  const auto line_at = [&](std::size_t at) { return trim(text.substr(at, next_line(text, at) - at)); };
  const auto is_passed_over = [&](std::string_view line) {
    return line.empty() || line.starts_with('#') || line.starts_with("//") ||
           (line.starts_with("/*") && line.ends_with("*/")) || (line.starts_with("<!--") && line.ends_with("-->"));
  };
  std::size_t first = line_start(text, start);
  if (trim(text.substr(first, start - first)).empty())
    first = line_at(end).empty() ? next_line(text, end) : line_start(text, end);
  while (first > start && first < text.size() && is_passed_over(line_at(first))) first = next_line(text, first);
  const auto indentation = [&](std::size_t line) { return text.find_first_not_of(" \t", line) - line; };
  std::size_t last = next_line(text, first);
  while (last < text.size() && (line_at(last).empty() || indentation(last) > indentation(first)))
    last = next_line(text, last);
  return {first, last};
}

void read_comments(const SourceFile& file, const Schema& schema, std::vector<ActiveWaiver>& waivers,
                   Findings& findings) {
  constexpr std::string_view marker = "tabard:";
  const std::string_view text = file.text;
  for (std::size_t at = find_rare(text, marker); at != npos; at = find_rare(text, marker, at + 1)) {
    const std::size_t start = comment_start(file, at);
    if (start == npos) continue;
    const std::string_view closing = text[start] == '<' ? "-->" : text.substr(start, 2) == "/*" ? "*/" : "\n";
    const std::size_t end = std::min(text.find(closing, at), text.size());
    const std::string_view words = trim(text.substr(at + marker.size(), end - at - marker.size()));
    if (!words.starts_with("allow")) continue;
    // XML forbids `--` inside a comment, so `:` separates the reason too.
    const std::size_t mark = std::min({words.find("--"), words.find(':'), words.size()});
    const std::string reason = on_one_line(words.substr(std::min(words.find_first_not_of("-:", mark), words.size())));
    const auto [first, last] =
        covered_by(text, start, closing == "\n" ? end : std::min(end + closing.size(), text.size()));
    for (const std::string_view name : split(words.substr(5, mark - 5), ",")) {
      const std::string rule(trim(name));
      const Range position(file.at(rule.empty() ? at : static_cast<std::size_t>(trim(name).data() - text.data())),
                           rule.size());
      if (!schema.has_rule_like(rule)) {
        report(findings, built_in::bad_waiver, position, "there is no rule " + quote(rule) + " to waive")
            .with_help(schema.suggest_rule(rule));
      } else if (reason.empty()) {
        report(findings, built_in::bad_waiver, position, "this waiver gives no reason")
            .with_help("write `tabard: allow " + rule + " -- why`");
      } else {
        waivers.push_back({{.rule = rule, .reason = reason, .position = position}, file.at(first), file.at(last)});
      }
    }
  }
}

// Finds the waivers that could cover a finding without trying them all.
class WaiverIndex {
 public:
  WaiverIndex(std::vector<ActiveWaiver>& waivers, const SourceSet& sources, const Schema& schema)
      : sources_(sources), schema_(schema) {
    for (ActiveWaiver& one : waivers) {
      if (one.begin != Position::none) {
        by_file_[sources.file_at(one.begin)].push_back(&one);
      } else {
        (one.waiver.key ? by_key_[folded(*one.waiver.key)] : others_).push_back(&one);
      }
    }
  }

  bool waive(const Finding& finding) {
    const SourceFile* file = sources_.file_at(finding.position);
    const SourceFile* record_file = sources_.file_at(finding.record);
    std::vector<ActiveWaiver*> used;
    for (const auto* candidates :
         {&others_, finding.key ? &by_key_[folded(*finding.key)] : &others_, &by_file_[file], &by_file_[record_file]}) {
      for (ActiveWaiver* one : *candidates) {
        const Waiver& waiver = one->waiver;
        const auto covers = [&](Position position) { return position >= one->begin && position < one->end; };
        const auto is_named = [&](const SourceFile* which) {
          return which != nullptr && matches_path(waiver.file, relative_path(schema_.folder, which->path));
        };
        if ((one->begin != Position::none && !covers(finding.position) && !covers(finding.record)) ||
            !matches_name(waiver.rule, finding.rule) || (!waiver.table.empty() && waiver.table != finding.table) ||
            (!waiver.file.empty() && !is_named(file) && !is_named(record_file))) {
          continue;
        }
        const auto ignores_case = [&](const auto& table) {
          return table.name == finding.table && table.ignore_case.keys;
        };
        if (waiver.key && waiver.key != finding.key && std::ranges::none_of(schema_.tables, ignores_case)) continue;
        if (std::ranges::count(used, one) == 0) used.push_back(one);
      }
    }
    for (ActiveWaiver* one : used) ++one->uses;
    return !used.empty();
  }

 private:
  const SourceSet& sources_;
  const Schema& schema_;
  std::map<const SourceFile*, std::vector<ActiveWaiver*>> by_file_;
  std::map<std::string, std::vector<ActiveWaiver*>> by_key_;
  std::vector<ActiveWaiver*> others_;
};

}  // namespace

std::size_t apply_waivers(Findings& findings, const Database& database, const SourceSet& sources,
                          std::vector<AppliedWaiver>& applied) {
  const Schema& schema = database.schema;
  std::vector<ActiveWaiver> waivers;
  Findings own;
  waivers.reserve(schema.waivers.size());
  for (const Waiver& waiver : schema.waivers) waivers.push_back({waiver});
  for (const SourceFile* file : sources.files()) {
    if (file->format != nullptr && database.files.contains(file->path)) read_comments(*file, schema, waivers, own);
  }
  WaiverIndex index(waivers, sources, schema);
  const std::size_t waived =
      waivers.empty() ? 0 : std::erase_if(findings, [&](const Finding& finding) { return index.waive(finding); });
  // Where records were lost, so may be the findings that the waivers are for.
  const bool is_whole = std::ranges::none_of(database.tables, &TableContent::is_incomplete);
  for (const ActiveWaiver& one : waivers) {
    const Rule* rule = schema.find_rule(one.waiver.rule);
    applied.push_back({one.waiver, one.uses});
    if (one.uses > 0 || !is_whole || (rule != nullptr && rule->severity == Severity::off)) continue;
    report(own, built_in::unused_waiver, one.waiver.position,
           "this waiver of " + quote(one.waiver.rule) + " matches no finding")

        .with_help("delete it, if the fault is mended");
  }
  append(findings, std::move(own));
  return waived;
}

}  // namespace tabard
