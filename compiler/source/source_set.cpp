#include "source/source_set.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {
namespace {

constexpr std::size_t block_bytes = 256;

void place_in_workbook(const SourceFile& file, std::size_t offset, Location& location) {
  const auto after = std::ranges::upper_bound(file.cells, offset, {}, &CellMark::offset);
  if (after == file.cells.begin()) return;
  const CellMark& mark = *(after - 1);
  location.line = mark.row;
  location.column = mark.column;
  location.sheet = file.sheets[mark.sheet].name;
  location.cell = cell_name(mark.row, mark.column);
}

}  // namespace

std::string cell_name(std::size_t row, std::size_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
  return letters + std::to_string(row);
}

const SourceFile* SourceSet::add(SourceFile file) {
  for (std::size_t at = file.text.find('\r'); at != npos; at = file.text.find('\r', at + 1)) {
    if (file.text[at + 1] != '\n') file.text[at] = '\n';
  }
  const std::lock_guard lock(mutex_);
  // The last positions are kept for empty files, which stand in for those that did not fit.
  const std::uint64_t room = UINT32_MAX - (file.text.empty() ? 0 : std::uint64_t{1} << 24);
  if (next_ + file.text.size() >= room) return nullptr;
  file.start = Position(next_);
  next_ += file.text.size() + 1;
  return &entries_.emplace_back(Entry{std::move(file), {}, {}}).file;
}

SourceSet::Entry* SourceSet::entry_at(Position position) const {
  const auto after = std::ranges::upper_bound(entries_, position, {}, [](const Entry& e) { return e.file.start; });
  return after == entries_.begin() ? nullptr : &*(after - 1);
}

const SourceFile* SourceSet::file_at(Position position) const {
  const std::lock_guard lock(mutex_);
  const Entry* entry = entry_at(position);
  return entry != nullptr ? &entry->file : nullptr;
}

Location SourceSet::locate(Position position) const {
  const std::lock_guard lock(mutex_);
  Entry* entry = entry_at(position);
  if (entry == nullptr) return {};
  const std::string_view text = entry->file.text;
  if (entry->line_starts.empty()) {
    entry->line_starts.push_back(0);
    for (std::size_t at = text.find('\n'); at != npos; at = text.find('\n', at + 1)) {
      entry->line_starts.push_back(static_cast<std::uint32_t>(at + 1));
    }
  }
  const auto characters_before = [&](std::size_t offset) {
    auto& counts = entry->characters_before_block;
    if (counts.empty()) counts.push_back(0);
    while (counts.size() <= offset / block_bytes) {
      const std::string_view block = text.substr((counts.size() - 1) * block_bytes, block_bytes);
      counts.push_back(counts.back() + static_cast<std::uint32_t>(count_characters(block)));
    }
    return counts[offset / block_bytes] +
           count_characters(text.substr(offset - offset % block_bytes, offset % block_bytes));
  };

  const std::size_t offset = std::min(entry->file.offset(position), text.size());
  const auto next_line = std::ranges::upper_bound(entry->line_starts, offset);
  const std::size_t start = *(next_line - 1);
  Location location;
  location.file = &entry->file;
  location.line = static_cast<std::size_t>(next_line - entry->line_starts.begin());
  location.offset_in_line = offset - start;
  location.column = 1 + (offset - start < block_bytes * 4 ? count_characters(text.substr(start, offset - start))
                                                          : characters_before(offset) - characters_before(start));
  location.line_text = text.substr(start, next_line == entry->line_starts.end() ? npos : *next_line - 1 - start);
  if (location.line_text.ends_with('\r')) location.line_text.remove_suffix(1);
  place_in_workbook(entry->file, offset, location);
  return location;
}

std::vector<const SourceFile*> SourceSet::files() const {
  const std::lock_guard lock(mutex_);
  std::vector<const SourceFile*> files;
  files.reserve(entries_.size());
  for (const Entry& entry : entries_) files.push_back(&entry.file);
  return files;
}

}  // namespace tabard
