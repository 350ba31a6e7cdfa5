#include "read/extents.h"

#include <algorithm>

#include "base/text.h"
#include "read/outline.h"
#include "read/reader.h"

namespace tabard {
namespace {

// Returns where the node ends. What an alias stands for lies further up, and has been added there.
Position add_ranges(const Node& node, bool is_root, std::vector<Range>& ranges) {
  const Position start = node.start();
  if (start == Position::none || (!ranges.empty() && start < ranges.back().begin)) return Position::none;
  const std::size_t index = ranges.size();
  ranges.emplace_back(start);
  Position end = std::max({node.end_position, node.position.end(), node.start().end()});
  for (const Node& child : node) end = std::max(end, add_ranges(child, false, ranges));
  // A document in blocks has no opening of its own, and merely starts with its first entry.
  if (!is_root || !node.is_container() || node.is_bracketed) ranges[index] = {start, end};
  return end;
}

void add_long_texts(const Node& node, const SourceFile& file, std::vector<Range>& texts) {
  const bool is_text = node.kind == NodeKind::scalar && node.position.begin != Position::none;
  if (is_text && file.text_in(node.position).find_first_of("\r\n") != npos) texts.push_back(node.position);
  for (const Node& child : node) add_long_texts(child, file, texts);
}

std::vector<Range> long_cells(const SourceFile& file) {
  SheetOptions options;
  options.header = 0;
  const Request request{.sheet = &options};
  std::vector<Range> cells;
  read_records(
      file, {&request, 1},
      {[&](std::size_t /*request*/, const Node& row) { add_long_texts(row, file, cells); }, [&] { cells.clear(); }});
  return cells;
}

}  // namespace

Extents::Extents(const SourceFile& file) : file_(file) {
  // All that is found in a row is found of its record, which starts on its first line.
  if (file.format->is_sheet()) {
    long_texts_ = long_cells(file);
    return;
  }
  if (file.format->statements != nullptr) ranges_ = file.format->statements(file);
  if (file.format->is_code()) return;
  const Outline outline(file, {});
  if (!outline.is_read()) return;
  for (const Node* root : outline.views()[0]) {
    if (file.format->statements == nullptr) add_ranges(*root, true, ranges_);
    add_long_texts(*root, file, long_texts_);
  }
  std::ranges::sort(long_texts_, {}, &Range::begin);
}

bool Extents::is_in_long_text(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(long_texts_, file_.at(offset), {}, &Range::begin);
  if (after == long_texts_.begin()) return false;
  const Range& text = *std::prev(after);
  return offset >= next_line(file_.text, file_.offset(text)) && offset < file_.offset(text.end());
}

std::size_t Extents::end_of_line_at(std::size_t offset) const {
  const std::string_view text = file_.text;
  std::size_t end = next_line(text, offset);
  auto range = std::ranges::lower_bound(ranges_, file_.at(offset), {}, &Range::begin);
  const auto starts_before = [&](std::size_t limit) { return range != ranges_.end() && file_.offset(*range) < limit; };
  // A YAML item's dash may stand alone, or with just a tag or an anchor, above the item.
  const std::string_view line = trim(text.substr(offset, end - offset));
  const bool is_dash_alone =
      (line == "-" || line.starts_with("- ")) &&
      std::none_of(range, std::ranges::lower_bound(ranges_, file_.at(end), {}, &Range::begin),
                   [&](const Range& one) { return text.data() + file_.offset(one) > line.data(); });
  while (is_dash_alone && starts_before(end)) ++range;
  const std::size_t limit = is_dash_alone && range != ranges_.end() ? next_line(text, file_.offset(*range)) : end;
  for (; starts_before(limit); ++range) end = std::max(end, file_.offset(range->end()));
  return end;
}

}  // namespace tabard
