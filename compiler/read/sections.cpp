#include "read/sections.h"

#include "base/text.h"
#include "read/outline.h"

namespace tabard {
namespace {

bool is_section(const Node& node) { return node.is_container() && !node.is_bracketed; }

bool has_header(const Node& section, const SourceFile& file) {
  return section.kind == NodeKind::map && file.text_in(section.position).starts_with('[');
}

// Returns where its own entries end. The sections that it holds may lie anywhere in the file.
Position add_ranges(const Node& node, const SourceFile& file, std::vector<Range>& ranges) {
  Position end = is_section(node) ? node.position.end() : node.end_position;
  for (const Node& child : node) {
    const Position child_end = add_ranges(child, file, ranges);
    if (!is_section(child) || (child.kind == NodeKind::map && !has_header(child, file))) end = std::max(end, child_end);
  }
  if (!is_section(node)) ranges.emplace_back(node.start().begin, end);
  if (is_section(node) && has_header(node, file)) ranges.emplace_back(node.position.begin, end);
  return end;
}

}  // namespace

std::vector<Range> find_sections(const SourceFile& file) {
  std::vector<Range> ranges;
  const Outline outline(file, {});
  if (!outline.is_read()) return ranges;
  for (const Node* root : outline.views()[0]) add_ranges(*root, file, ranges);
  std::ranges::sort(ranges, {}, &Range::begin);
  return ranges;
}

const Node* SectionSpeller::last_entry(const Node& section, const Node* follows) {
  const Node* last = nullptr;
  for (const Node& child : section) {
    if (!is_section(child)) last = &child;
    if (&child == follows && last != nullptr) break;
  }
  return last;
}

std::string SectionSpeller::spell_number(const Plain& value, const Node* model) const {
  const bool has_point = model != nullptr && contains(file_.text_in(model->position), ".");
  return has_point && value.text.find_first_not_of("-0123456789") == npos ? value.text + ".0" : value.text;
}

Spelling SectionSpeller::insert_lines(const Node& section, const Node* previous, const Lines& lines) const {
  std::string_view before;
  std::string_view equals = " = ";
  if (previous != nullptr) {
    // Besides the indentation, that is the first steps of a dotted key.
    const std::size_t name = offset(previous->name_position);
    before = text_.substr(line_start(text_, name), name - line_start(text_, name));
    const std::size_t name_end = offset(previous->name_position.end());
    const std::string_view gap = text_.substr(name_end, text_.find_first_not_of(" \t=:", name_end) - name_end);
    if (trim(gap).size() == 1 && gap.size() <= 3) equals = gap;
  }

  std::vector<std::string> spelt;
  for (const auto& [name, value] : lines)
    spelt.push_back(std::string(before).append(name).append(equals).append(value));
  if (previous == nullptr && !has_header(section, file_)) return {{{0, 0, join(spelt, line_break_) + line_break_}}};
  const std::size_t at = end_of_line(offset(previous != nullptr ? previous->end_position : section.position.end()));
  return {{{at, at, line_break_ + join(spelt, line_break_)}}};
}

Result<Spelling> SectionSpeller::remove(const Spot& spot) {
  if (spot.parent != nullptr && spot.parent->is_bracketed) return remove_from_brackets(spot);
  if (spot.node->name_position == Position::none) return Failure{"the value has no name to take out with it"};
  const std::size_t begin = text_.find_first_not_of(" \t", line_start(text_, offset(spot.node->name_position)));
  return Spelling{{erasing(begin, offset(spot.node->end_position))}};
}

}  // namespace tabard
