#include "print/markdown.h"

#include <fmt/format.h>

#include "base/text.h"
#include "print/terminal.h"

namespace tabard {

std::string markdown_code(const std::string& text) {
  const std::string plain = replace_all(cut_to(printable(text), 200), "|", "\\|");
  std::string fence = "`";
  while (contains(plain, fence)) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || plain.empty() ? " " : "", plain);
}

std::string markdown_rows(const std::vector<std::string>& rows) {
  constexpr std::size_t most = 100;
  std::string text;
  for (std::size_t i = 0; i < std::min(rows.size(), most); ++i) text += rows[i] + "\n";
  return text + (rows.size() > most ? fmt::format("\n... and {} more.\n\n", rows.size() - most) : "\n");
}

}  // namespace tabard
