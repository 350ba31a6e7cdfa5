#include "infer/remarks.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "infer/column.h"
#include "infer/words.h"

namespace tabard {
namespace {

bool is_number(const Node& cell) { return parse_real(replace_all(trim_padding(cell.text), ",", ".")).has_value(); }

bool has_number(const Node* row) {
  for (const Node& cell : *row) {
    if (is_number(cell)) return true;
  }
  return false;
}

bool holds_numbers(std::string_view column, std::span<const Node* const> records) {
  std::size_t numbers = 0;
  std::size_t filled = 0;
  for (const Node* record : records) {
    const Node* cell = record->child(column);
    if (cell == nullptr || is_blank(*cell)) continue;
    ++filled;
    numbers += is_number(*cell) ? 1 : 0;
  }
  return numbers * 5 > filled * 4;
}

// `1d6`, `-5%`, `?` and `none` stand for a value. They do not describe one.
bool is_description(std::string_view text) {
  const auto first = std::ranges::find_if(text, [](char c) { return is_digit(c) || is_letter(c) || (c & 0x80) != 0; });
  return first != text.end() && !is_digit(*first) && !is_one_of(trim_padding(text), "none null nil n/a na tbd todo");
}

bool is_remark(const Node& row, std::span<const Node* const> records) {
  std::size_t words_over_numbers = 0;
  for (const Node& cell : row) {
    if (!is_description(cell.text) || !holds_numbers(cell.name, records)) continue;
    if (++words_over_numbers > 1 || is_one_of(cell.text, "int integer int32 long float double real number"))
      return true;
  }
  return row.first_child != nullptr && row.first_child->text.starts_with("##");
}

}  // namespace

bool has_comment_rows(const Nodes& rows) {
  const auto comments = static_cast<std::size_t>(std::ranges::count_if(rows, [](const Node* row) {
    const Node* first = row->first_child;
    return first != nullptr && first->text.starts_with('#') && !first->quoted && !first->name.starts_with('#');
  }));
  return comments > 0 && comments * 2 < rows.size();
}

std::size_t count_remark_rows(const Nodes& rows) {
  constexpr std::ptrdiff_t most = 5;
  const auto first_record = std::ranges::find_if(rows, has_number);
  if (first_record == rows.end() || first_record - rows.begin() > most) return 0;
  const auto end = std::find_if_not(rows.begin(), first_record,
                                    [&](const Node* row) { return is_remark(*row, {first_record, rows.end()}); });
  return static_cast<std::size_t>(end - rows.begin());
}

}  // namespace tabard
