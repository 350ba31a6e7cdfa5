#include "report/unified_diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "print/terminal.h"

namespace tabard {

std::string unified_diff(const std::string& path, std::string_view before, std::string_view after) {
  constexpr std::size_t context = 3;
  const std::vector<std::string_view> old_lines = split(before, "\n");
  const std::vector<std::string_view> new_lines = split(after, "\n");
  const std::size_t count = std::min(old_lines.size(), new_lines.size()) - (before.ends_with('\n') ? 1 : 0);
  std::string text = fmt::format("--- a/{0}\n+++ b/{0}\n", printable(path));
  const auto add_line = [&](char mark, std::string_view line, std::size_t number) {
    // Tabs and line ends are kept, so that the patch applies; other control characters must not reach a terminal.
    const bool has_return = line.ends_with('\r');
    std::vector<std::string> parts;
    for (const std::string_view part : split(line.substr(0, line.size() - (has_return ? 1 : 0)), "\t"))
      parts.push_back(printable(part));
    text.append(1, mark).append(join(parts, "\t")).append(has_return ? "\r\n" : "\n");
    if (number + 1 == old_lines.size()) text += "\\ No newline at end of file\n";
  };
  for (std::size_t first = 0; first < count; ++first) {
    if (old_lines[first] == new_lines[first]) continue;
    std::size_t last = first;
    for (std::size_t i = first; i < count && i <= last + context * 2; ++i)
      last = old_lines[i] != new_lines[i] ? i : last;
    const std::size_t begin = first - std::min(first, context);
    const std::size_t end = std::min(count, last + context + 1);
    text += fmt::format("@@ -{0},{1} +{0},{1} @@\n", begin + 1, end - begin);
    for (std::size_t i = begin; i < end; ++i) {
      add_line(old_lines[i] == new_lines[i] ? ' ' : '-', old_lines[i], i);
      if (old_lines[i] != new_lines[i]) add_line('+', new_lines[i], i);
    }
    first = last;
  }
  return text;
}

}  // namespace tabard
