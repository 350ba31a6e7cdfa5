#include "source/source_set.h"

#include <algorithm>
#include <utility>

#include "base/invariant.h"
#include "base/text.h"

namespace tabard {
namespace {

constexpr std::size_t block_bytes = 256;

}  // namespace

const CellMark* SourceFile::cell_at(Position position) const {
  const auto after = std::ranges::upper_bound(cells, offset(position), {}, &CellMark::offset);
  return after == cells.begin() ? nullptr : &*(after - 1);
}

std::string cell_name(std::size_t row, std::size_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
  return letters + std::to_string(row);
}

Position SourceSet::take_positions(std::uint64_t count) {
  const auto gap = std::ranges::find_if(gaps_, [&](const auto& one) { return one.second >= count; });
  if (gap != gaps_.end()) {
    const auto [start, size] = *gap;
    gaps_.erase(gap);
    if (size > count) gaps_.emplace(start + count, size - count);
    return Position(start);
  }
  // The last positions are kept for empty files, which stand in for those that did not fit.
  const std::uint64_t room = UINT32_MAX - (count == 1 ? 0 : std::uint64_t{1} << 24);
  return end_ + count > room ? Position::none : Position(std::exchange(end_, end_ + count));
}

const SourceFile* SourceSet::add(SourceFile file) {
  for (std::size_t at = file.text.find('\r'); at != npos; at = file.text.find('\r', at + 1)) {
    if (file.text[at + 1] != '\n') file.text[at] = '\n';
  }
  const std::lock_guard lock(mutex_);
  const Position start = file.start = take_positions(file.text.size() + 1);
  if (start == Position::none) return nullptr;
  return &entries_.emplace(start, Entry{std::move(file), {}, {}}).first->second.file;
}

SourceFile SourceSet::remove(const SourceFile& file) {
  const std::lock_guard lock(mutex_);
  auto start = static_cast<std::uint64_t>(file.start);
  std::uint64_t end = start + file.text.size() + 1;
  auto entry = entries_.extract(Position(start));
  ensure(!entry.empty(), "a source file is removed once");

  if (const auto next = gaps_.extract(end)) end += next.mapped();
  if (auto before = gaps_.lower_bound(start); before != gaps_.begin()) {
    --before;
    if (before->first + before->second == start) start = gaps_.extract(before).key();
  }
  if (end == end_) {
    end_ = start;
  } else {
    gaps_.emplace(start, end - start);
  }
  return std::move(entry.mapped().file);
}

void SourceSet::drop_text(const SourceFile& file) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_.at(file.start);
  std::string().swap(entry.file.text);
  std::vector<CellMark>().swap(entry.file.cells);
}

SourceSet::Entry* SourceSet::entry_at(Position position) const {
  const auto after = entries_.upper_bound(position);
  return after == entries_.begin() ? nullptr : &std::prev(after)->second;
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
  if (const CellMark* cell = entry->file.cell_at(position)) {
    location.line = cell->row;
    location.column = cell->column;
    location.sheet = entry->file.sheets[cell->sheet].name;
    location.cell = cell_name(cell->row, cell->column);
  }
  return location;
}

std::vector<const SourceFile*> SourceSet::files() const {
  const std::lock_guard lock(mutex_);
  std::vector<const SourceFile*> files;
  files.reserve(entries_.size());
  for (const auto& [start, entry] : entries_) files.push_back(&entry.file);
  return files;
}

}  // namespace tabard
