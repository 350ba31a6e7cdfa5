#include "read/csv/csv_scanner.h"

#include "base/limits.h"
#include "base/text.h"

namespace tabard {

CsvScanner::CsvScanner(const SourceFile& file, Place start, std::size_t end, char delimiter, std::string_view comment)
    : file_(file),
      text_(std::string_view(file.text).substr(0, end)),
      at_(start.offset),
      row_(start.row),
      delimiter_(delimiter),
      comment_(comment) {}

void CsvScanner::skip_padding() {
  while (at_ < text_.size() && text_[at_] != delimiter_ && text_[at_] != '\n' && is_space(text_[at_])) ++at_;
}

bool CsvScanner::read_quoted(Node& cell, Arena& arena, ReadReport& report) {
  const std::size_t open = at_;
  bool has_doubled = false;
  for (at_ = text_.find('"', open + 1); at_ != npos && text_.substr(at_, 2) == "\"\""; at_ = text_.find('"', at_ + 2)) {
    has_doubled = true;
  }
  if (at_ != npos) {
    cell.text = text_.substr(open + 1, at_++ - open - 1);
    cell.position = {file_.at(open), at_ - open};
    skip_padding();
    if (at_ == text_.size() || text_[at_] == delimiter_ || text_[at_] == '\n') {
      if (has_doubled || contains(cell.text, "\r"))
        cell.text = arena.copy(replace_all(replace_all(cell.text, "\"\"", "\""), "\r", ""));
      cell.quoted = true;
      return true;
    }
  }
  const bool is_unclosed = at_ == npos || contains(cell.text, "\n");
  report
      .fail(built_in::csv, file_.at(open),
            is_unclosed ? "this quote is never closed" : "this cell goes on after its closing quote")
      .with_length(1)
      .with_help("put the whole cell in quotes, and double each quote inside it");
  return false;
}

bool CsvScanner::next(Row& row, Arena& arena, ReadReport& report) {
  const auto is_comment = [&](std::string_view line) {
    if (!comment_.empty() && line.starts_with(comment_)) return true;
    return line.starts_with('#') &&
           line.substr(std::min(line.find_first_not_of(" \t", 1), line.size())).starts_with(waiver_marker);
  };
  while (at_ < text_.size() && is_comment(text_.substr(at_))) {
    at_ = next_line(text_, at_);
    ++row_;
  }
  if (at_ >= text_.size()) return false;
  row.number = ++row_;
  row.position = file_.at(at_);
  row.cells.clear();
  for (bool more = true; more; ++at_) {
    if (row.cells.size() == limits::columns) {
      report.fail(built_in::limit, file_.at(at_),
                  "this row is past the limit of " + counted(limits::columns, "column"));
      return false;
    }
    Node& cell = row.cells.emplace_back();
    skip_padding();
    const std::size_t start = at_;
    cell.position = file_.at(start);
    cell.typed_in_sheet = true;
    if (at_ < text_.size() && text_[at_] == '"') {
      if (!read_quoted(cell, arena, report)) return false;
    } else {
      const char* end = text_.data() + text_.size();
      const char* stop = text_.data() + at_;
      for (const char delimiter = delimiter_; stop != end && *stop != delimiter && *stop != '\n';) ++stop;
      at_ = static_cast<std::size_t>(stop - text_.data());
      cell.text = text_.substr(start, at_ - start);
      const auto may_be_padding = [](char c) { return !is_ascii(c) || is_space(c); };
      if (!cell.text.empty() && (may_be_padding(cell.text.front()) || may_be_padding(cell.text.back()))) {
        cell.text = trim_padding(cell.text);
      }
      if (!cell.text.empty())
        cell.position = {file_.at(static_cast<std::size_t>(cell.text.data() - text_.data())), cell.text.size()};
    }
    if (cell.text.empty()) cell.kind = NodeKind::null;
    more = at_ < text_.size() && text_[at_] == delimiter_;
  }
  at_ = std::min(at_, text_.size());
  row.position = {row.position.begin, row.cells[0].position.end()};
  return true;
}

}  // namespace tabard
