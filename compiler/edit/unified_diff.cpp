#include "edit/unified_diff.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "print/terminal.h"
#include "source/encoding.h"

namespace tabard {
namespace {

// With its line break, if it has one.
using Lines = std::vector<std::string_view>;

struct DiffLine {
  char mark;
  std::string_view text;
};

// To `patch`, a lone CR ends no line.
Lines lines_of(std::string_view text, DiffUse use) {
  Lines lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size()) {
    const std::size_t end =
        use == DiffUse::shown ? next_line(text, at) : std::min(text.find('\n', at), text.size()) + 1;
    lines.push_back(text.substr(at, end - at));
  }
  return lines;
}

// How many lines of each go before the two agree again. An edit touches few, so this looks only a short way ahead,
// which keeps a file whose every line changes from taking quadratic time. Any answer makes a true patch.
std::pair<std::size_t, std::size_t> find_agreement(std::span<const std::string_view> before,
                                                   std::span<const std::string_view> after) {
  constexpr std::size_t reach = 24;
  if (before.empty() || after.empty()) return {before.size(), after.size()};
  const auto agree = [&](std::size_t i, std::size_t k) {
    return i >= before.size() || k >= after.size() ? i >= before.size() && k >= after.size() : before[i] == after[k];
  };
  if (agree(1, 1)) return {1, 1};
  for (std::size_t total = 1; total <= reach; ++total) {
    for (std::size_t i = 0; i <= total; ++i) {
      if (i <= before.size() && total - i <= after.size() && agree(i, total - i)) return {i, total - i};
    }
  }
  return {1, 1};
}

std::vector<DiffLine> align(const Lines& before, const Lines& after) {
  std::vector<DiffLine> lines;
  for (std::size_t i = 0, k = 0; i < before.size() || k < after.size();) {
    if (i < before.size() && k < after.size() && before[i] == after[k]) {
      lines.push_back({' ', before[i++]});
      ++k;
      continue;
    }
    const auto [removed, added] = find_agreement(std::span(before).subspan(i), std::span(after).subspan(k));
    for (const std::size_t end = i + removed; i < end;) lines.push_back({'-', before[i++]});
    for (const std::size_t end = k + added; k < end;) lines.push_back({'+', after[k++]});
  }
  return lines;
}

// Tabs and line ends are kept, so that the patch applies; other control characters must not reach a terminal.
std::string text_of_line(const DiffLine& line, DiffUse use) {
  std::string_view text = line.text;
  std::string ending = "\n\\ No newline at end of file\n";
  if (text.ends_with('\n')) {
    ending = text.ends_with("\r\n") ? "\r\n" : "\n";
    text.remove_suffix(ending.size());
  }
  if (use == DiffUse::saved) return line.mark + std::string(text) + ending;
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, "\t")) parts.push_back(printable(part));
  return line.mark + join(parts, "\t") + ending;
}

std::string hunks(const std::vector<DiffLine>& lines, DiffUse use) {
  constexpr std::size_t context = 3;
  std::string text;
  std::size_t old_line = 0;
  std::size_t new_line = 0;
  for (std::size_t first = 0, done = 0; first < lines.size(); ++first) {
    if (lines[first].mark == ' ') continue;
    std::size_t last = first;
    for (std::size_t i = first; i < lines.size() && i <= last + context * 2; ++i)
      last = lines[i].mark != ' ' ? i : last;
    const std::size_t begin = first - std::min(first, context);
    const std::size_t end = std::min(lines.size(), last + context + 1);

    const std::size_t old_start = old_line += begin - done;
    const std::size_t new_start = new_line += begin - done;
    std::string body;
    for (done = begin; done < end; ++done) {
      body += text_of_line(lines[done], use);
      old_line += lines[done].mark != '+' ? 1 : 0;
      new_line += lines[done].mark != '-' ? 1 : 0;
    }
    text += fmt::format("@@ -{},{} +{},{} @@\n{}", old_start + 1, old_line - old_start, new_start + 1,
                        new_line - new_start, body);
    first = last;
  }
  return text;
}

std::string changed_cells(const std::string& path, const EditedFile& file) {
  // By sheet, row and column: the text before and after.
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::array<std::string_view, 2>> cells;
  std::array<SourceFile, 2> versions;
  for (std::size_t i = 0; i < versions.size(); ++i) {
    file.format->open(i == 0 ? file.before : file.after, versions[i]);
    for (const CellMark& cell : versions[i].cells)
      cells[{cell.sheet, cell.row, cell.column}][i] =
          std::string_view(versions[i].text).substr(cell.offset, cell.length);
  }
  std::string text;
  for (const auto& [place, values] : cells) {
    if (values[0] == values[1]) continue;
    const auto [sheet, row, column] = place;
    text +=
        printable(fmt::format("# {}:{}!{}: {} → {}", path, versions[0].sheets[sheet].name, cell_name(row, column),
                              values[0].empty() ? "(empty)" : values[0], values[1].empty() ? "(empty)" : values[1])) +
        "\n";
  }
  return text;
}

}  // namespace

std::string unified_diff(const std::string& path, const EditedFile& file, DiffUse use) {
  if (!file.format->is_text()) return changed_cells(path, file);
  const auto text_of = [&](const std::string& bytes) -> std::string {
    if (use == DiffUse::saved) return bytes;
    const DecodedText decoded = decode(bytes, file.named_encoding);
    return (decoded.encoding.name == "UTF-8" ? decoded.encoding.byte_order_mark : "") + decoded.text;
  };
  const std::string before = text_of(file.before);
  const std::string after = text_of(file.after);
  // Without the tab, `patch` would end the name at its first space.
  return fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", printable(path), contains(path, " ") ? "\t" : "") +
         hunks(align(lines_of(before, use), lines_of(after, use)), use);
}

}  // namespace tabard
