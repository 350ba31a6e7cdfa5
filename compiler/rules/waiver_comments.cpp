#include "rules/waiver_comments.h"

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "read/extents.h"

namespace tabard {
namespace {

// Where the comment opens whose first words are at `offset`; npos if they are not a comment's, but a value's.
std::size_t comment_start(const SourceFile& file, std::size_t offset) {
  const std::string_view before = std::string_view(file.text).substr(0, offset);
  const CommentMarks& marks = file.format->comments;
  const std::string_view opened =
      before.substr(0, before.find_last_not_of(marks.line[0].empty() ? " \t\r\n" : " \t") + 1);
  std::string_view mark = marks.open;
  for (const std::string_view line : marks.line) {
    if (!line.empty() && opened.ends_with(line)) mark = line;
  }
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

// The start of the line that the comment is on, or else of the next that is no comment.
std::size_t line_covered_by(std::string_view text, std::size_t start, std::size_t end) {
  const auto line_at = [&](std::size_t at) { return trim(text.substr(at, next_line(text, at) - at)); };
  const auto is_passed_over = [&](std::string_view line) {
    return line.empty() || line.starts_with('#') || line.starts_with(';') || line.starts_with("//") ||
           (line.starts_with("/*") && line.ends_with("*/")) || (line.starts_with("<!--") && line.ends_with("-->"));
  };
  std::size_t first = line_start(text, start);
  if (trim(text.substr(first, start - first)).empty())
    first = line_at(end).empty() ? next_line(text, end) : line_start(text, end);
  while (first > start && first < text.size() && is_passed_over(line_at(first))) first = next_line(text, first);
  return first;
}

}  // namespace

std::vector<CommentWaiver> read_comment_waivers(const SourceFile& file, const Schema& schema, Findings& findings) {
  std::vector<CommentWaiver> waivers;
  std::optional<Extents> extents;
  const std::string_view text = file.text;
  for (std::size_t at = find_rare(text, waiver_marker); at != npos; at = find_rare(text, waiver_marker, at + 1)) {
    const std::size_t start = comment_start(file, at);
    if (start == npos) continue;
    std::string_view closing = text[start] == '<' ? "-->" : "\n";
    if (text.substr(start, 2) == "/*") closing = "*/";
    const std::size_t end = std::min(text.find(closing, at), text.size());
    const std::string_view words = trim(text.substr(at + waiver_marker.size(), end - at - waiver_marker.size()));
    if (!words.starts_with("allow")) continue;
    if (!extents) extents.emplace(file);
    if (extents->is_in_long_text(start)) continue;
    // XML forbids `--` inside a comment, so `:` separates the reason too.
    const std::size_t mark = std::min({words.find("--"), words.find(':'), words.size()});
    const std::string reason = on_one_line(words.substr(std::min(words.find_first_not_of("-:", mark), words.size())));
    const std::size_t first =
        line_covered_by(text, start, closing == "\n" ? end : std::min(end + closing.size(), text.size()));

    const std::size_t last = extents->end_of_line_at(first);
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
  return waivers;
}

}  // namespace tabard
