#include "editor/places.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"

namespace tabard {
namespace {

constexpr std::size_t block_bytes = 2048;

bool starts_wide_character(char c) { return static_cast<unsigned char>(c) >= 0xF0; }

std::size_t units_of(char c) {
  if (is_continuation(c)) return 0;
  return starts_wide_character(c) ? 2 : 1;
}

std::size_t count_units(std::string_view text) {
  std::size_t units = 0;
  for (const char c : text) units += units_of(c);
  return units;
}

// In a source file, where every line ends in a line feed.
TextPlace place_after(TextPlace place, std::string_view text) {
  const std::size_t lines = count_bytes(text, '\n');
  if (lines == 0) return {place.line, place.character + count_units(text)};
  return {place.line + lines, count_units(text.substr(text.rfind('\n') + 1))};
}

// Passes whole blocks, while they hold fewer lines than are left and no lone carriage return.
void skip_blocks(std::string_view text, std::size_t& at, std::size_t& lines) {
  for (; at + block_bytes < text.size(); at += block_bytes) {
    const char* const block = text.data() + at;
    std::uint8_t has_lone_return = 0;
    for (std::size_t i = 0; i < block_bytes; ++i)
      has_lone_return |=
          static_cast<std::uint8_t>(static_cast<int>(block[i] == '\r') & static_cast<int>(block[i + 1] != '\n'));
    const std::size_t count = count_bytes({block, block_bytes}, '\n');
    if (has_lone_return != 0 || count >= lines) return;
    lines -= count;
  }
}

// The start of the line that lies so many after the one at `at`, or npos. A lone carriage return ends a line too.
std::size_t skip_lines(std::string_view text, std::size_t at, std::size_t lines) {
  if (lines == 0) return at;
  skip_blocks(text, at, lines);
  for (; lines > 0; --lines) {
    const std::size_t end = text.find_first_of("\r\n", at);
    if (end == npos) return npos;
    at = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return at;
}

std::size_t skip_units(std::string_view text, std::size_t at, std::size_t units) {
  for (; at < text.size() && text[at] != '\n' && text[at] != '\r' && units_of(text[at]) <= units; ++at)
    units -= units_of(text[at]);
  return at;
}

}  // namespace

std::optional<std::size_t> offset_at(std::string_view text, TextPlace place) {
  const std::size_t line = skip_lines(text, 0, place.line);
  if (line == npos) return std::nullopt;
  return skip_units(text, line, place.character);
}

std::pair<std::size_t, std::size_t> offsets_of(std::string_view text, TextSpan span) {
  if (span.end < span.begin) std::swap(span.begin, span.end);
  const std::size_t first = skip_lines(text, 0, span.begin.line);
  if (first == npos) return {text.size(), text.size()};
  const std::size_t last = skip_lines(text, first, span.end.line - span.begin.line);
  return {skip_units(text, first, span.begin.character),
          last == npos ? text.size() : skip_units(text, last, span.end.character)};
}

TextSpan span_on_line(std::string_view text, std::size_t line, std::size_t begin, std::size_t end) {
  const std::size_t start = text.substr(0, begin).find_last_of("\r\n") + 1;
  const std::size_t first = count_units(text.substr(start, begin - start));
  return {{line, first}, {line, first + count_units(text.substr(begin, end - begin))}};
}

TextPlace Places::place_of(Position position) {
  const SourceFile* file = sources_.file_at(position);
  if (file == nullptr || !file->sheets.empty()) return {};
  const std::string_view text = file->text;
  const std::size_t offset = std::min(file->offset(position), text.size());
  std::vector<TextPlace>& blocks = blocks_.try_emplace(file, 1).first->second;
  while (blocks.size() <= offset / block_bytes)
    blocks.push_back(place_after(blocks.back(), text.substr((blocks.size() - 1) * block_bytes, block_bytes)));
  return place_after(blocks[offset / block_bytes], text.substr(offset - offset % block_bytes, offset % block_bytes));
}

std::optional<FileSpan> Places::find(Range range) {
  const SourceFile* file = sources_.file_at(range);
  if (file == nullptr || file->is_built_in() || !is_absolute(file->path)) return std::nullopt;
  // A mark of one byte may end inside a character, a line break, or past the text.
  const std::string& text = file->text;
  const std::size_t begin = std::min(file->offset(range), text.size());
  std::size_t end = std::min<std::size_t>(begin + range.length, text.size());
  while (end < text.size() && is_continuation(text[end])) ++end;
  while (end > begin && (text[end - 1] == '\n' || text[end - 1] == '\r')) --end;
  return FileSpan{file->path, span_of({file->at(begin), end - begin})};
}

TextEdit Places::edit(const SourceFile& file, Splice splice) {
  return {file.path, span_of({file.at(splice.begin), file.at(splice.end)}), std::move(splice)};
}

}  // namespace tabard
