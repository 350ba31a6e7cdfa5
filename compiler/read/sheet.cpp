#include "read/sheet.h"

#include <algorithm>
#include <set>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

bool is_filled(const Node& cell) { return cell.kind != NodeKind::null; }

// Quotes keep a value such as `"#00ff00"` from being one. A spreadsheet quotes a comment that has a comma too, but
// that stands alone in its row.
bool is_comment(const Row& row, const SheetOptions& options) {
  if (options.comment.empty() || row.cells.empty() || !row.cells[0].text.starts_with(options.comment)) return false;
  return !row.cells[0].quoted || (row.filled() == 1 && row.cells[0].text.find_first_of(",;\t|\"\n") != npos);
}

const Row* choose_header(std::span<const Row> rows, const Request& request) {
  const SheetOptions& options = *request.sheet;
  if (options.header) {
    const auto row = std::ranges::find(rows, *options.header, &Row::number);
    return row != rows.end() ? &*row : nullptr;
  }
  const Row* best = nullptr;
  std::size_t best_score = 0;
  for (const Row& row : rows) {
    if (row.filled() == 0 || is_comment(row, options)) continue;
    if (best != nullptr && row.filled() * 2 + 1 <= best_score) continue;
    // With no field to go by, a title is told from a header by having one cell.
    const std::size_t score = count_known(row, request) * 2 + (row.filled() > 1 ? 1 : 0);
    if (best != nullptr && score <= best_score) continue;
    best = &row;
    best_score = score;
  }
  return best;
}

}  // namespace

std::size_t Row::filled() const { return static_cast<std::size_t>(std::ranges::count_if(cells, is_filled)); }

std::optional<Failure> refuse_empty_cell(const SheetOptions& options) {
  if (!options.is_transposed) return std::nullopt;
  return Failure{"only a filled cell of a transposed sheet can be written"};
}

std::optional<Failure> refuse_new_column(const SheetOptions& options) {
  if (!options.upper_header.empty()) return Failure{"a column cannot be added under a header of several rows"};
  return refuse_empty_cell(options);
}

bool is_header_row(std::size_t number, const SheetOptions& options) {
  return number == options.header || std::ranges::count(options.upper_header, number) > 0;
}

std::size_t count_known(const Row& row, const Request& request) {
  return static_cast<std::size_t>(std::ranges::count_if(row.cells, [&](const Node& cell) {
    return is_filled(cell) && request.knows && request.knows(trim_padding(cell.text));
  }));
}

void Header::add_column(std::string_view name, Range position, const Request& request, ReadReport& report,
                        std::size_t repeat) {
  Column& column = columns_.emplace_back(Column{{std::string(name)}, position});
  if (is_outline_) return;
  column.is_read = request.may_read && request.may_read(name);
  column.is_key = options_.is_continued && request.is_key(name, npos);
  has_remarks_ = has_remarks_ || (request.needs_header && column.is_read);
  if (!request.is_path || !request.is_path(name)) return;
  const std::string path = replace_all(name, ".", "/");
  const std::vector<std::string_view> steps = split(path, "/");
  if (steps.size() > limits::nesting) return report.fail_too_deep(position);
  column.steps.clear();
  for (const std::string_view step : steps) column.steps.emplace_back(trim(step));
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    const std::tuple group(i == 0 ? npos : column.groups.back(), column.steps[i], i + 2 == steps.size() ? repeat : 0);
    column.groups.push_back(group_numbers_.try_emplace(group, group_numbers_.size()).first->second);
  }
}

// An empty cell continues the name to its left, unless a name above it has just begun.
void Header::add_joined_columns(std::span<const Row> first_rows, const Request& request, ReadReport& report) {
  std::vector<const Row*> rows;
  std::size_t width = 0;
  for (const Row& row : first_rows) {
    if (!is_header_row(row.number, options_)) continue;
    rows.push_back(&row);
    width = std::max(width, row.cells.size());
  }
  if (rows.empty()) return;
  report.headers.push_back(rows[0]->position);

  std::vector<const Node*> names(rows.size());
  // Those of the columns so far that are in the same group as the last.
  std::set<std::string> group;
  std::size_t repeat = 0;
  for (std::size_t column = 0; column < width; ++column) {
    std::optional<std::size_t> first_new;
    std::vector<std::string> steps;
    Range position;
    for (std::size_t level = 0; level < rows.size(); ++level) {
      const std::vector<Node>& cells = rows[level]->cells;
      // In a transposed workbook, a merged cell has been copied to all that it covers.
      const auto is_this = [&](const Node* name) {
        return name != nullptr && name->position == cells[column].position.begin;
      };
      const bool is_named = column < cells.size() && is_filled(cells[column]) && std::ranges::none_of(names, is_this);
      if (is_named || first_new) names[level] = is_named ? &cells[column] : nullptr;
      if (is_named && !first_new) first_new = steps.size();
      if (names[level] == nullptr) continue;
      steps.emplace_back(trim_padding(names[level]->text));
      position = names[level]->position;
    }

    const std::string name = join(steps, "/");
    const bool is_repeated = first_new && group.contains(name) && group.size() > 1;
    if (is_repeated || (first_new && *first_new + 1 < steps.size())) group.clear();
    if (is_repeated) ++repeat;
    group.insert(name);
    add_column(name, position, request, report, repeat);
  }
}

Header::Header(std::span<const Row> first_rows, const Request& request, ReadReport& report)
    : request_(request), options_(*request.sheet), is_outline_(request.purpose == Purpose::outline) {
  names_row_ = options_.header.value_or(0);
  last_row_ = names_row_ + options_.skip;
  for (const std::string& name : options_.columns) add_column(name, Position::none, request, report);
  if (!options_.columns.empty()) return;
  if (!options_.upper_header.empty()) {
    add_joined_columns(first_rows, request, report);
    return;
  }
  const Row* header = choose_header(first_rows, request);
  if (header == nullptr) return;
  const auto is_number = [](const Node& cell) { return parse_real(cell.text).has_value(); };
  if (request.needs_header && count_known(*header, request) == 0 && std::ranges::any_of(header->cells, is_number)) {
    tabard::report(report.findings, built_in::missing_field, header->position,
                   "this sheet has no header that names a field of " + quote(request.table))
        .with_help("add a header row, or name the columns in the source: `columns: [...]`")
        .table = request.table;
    report.incomplete = true;
    last_row_ = SIZE_MAX;
    return;
  }
  names_row_ = header->number;
  last_row_ = names_row_ + options_.skip;
  report.headers.push_back(header->position);
  for (const Node& cell : header->cells) add_column(trim_padding(cell.text), cell.position, request, report);
  for (const Row& row : first_rows) {
    if (options_.header || &row == header) break;
    if (row.filled() < std::max<std::size_t>(header->filled(), 2) || is_comment(row, options_)) continue;
    tabard::report(report.findings, built_in::skipped_row, row.position,
                   "this row stands above the header, so it is not read")
        .with_note(header->position, "this is taken as the header")
        .with_help("move the row down, or confirm the header with `header: " + std::to_string(header->number) +
                   "` in the source");
  }
}

const Node* Header::find_surplus(const Row& row) const {
  if (columns_.empty() || row.cells.size() <= columns_.size() || is_comment(row, options_)) return nullptr;
  const auto surplus =
      std::find_if(row.cells.begin() + static_cast<std::ptrdiff_t>(columns_.size()), row.cells.end(), is_filled);
  return surplus != row.cells.end() ? &*surplus : nullptr;
}

bool Header::lacks_key(const Row& row, std::span<const Position> above) const {
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const Node& cell = row.cells[i];
    if (!is_filled(cell) || (i < above.size() && above[i] == cell.position.begin)) continue;
    if (columns_.empty() ? request_.is_key("", i) : i < columns_.size() && columns_[i].is_key) return false;
  }
  return true;
}

const Node* Header::make_outline(Row& row, Arena& arena) const {
  Node* record = arena.make(Node{.position = row.position, .kind = columns_.empty() ? NodeKind::list : NodeKind::map});
  row.cells.resize(std::max(row.cells.size(), columns_.size()),
                   Node{.position = row.position.begin, .kind = NodeKind::null});
  ChildAppender cells(*record);
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    Node& cell = cells.add(&row.cells[i]);
    cell.column = (i + 1) & 0x7FFFU;
    record->end_position = std::max(record->end_position, cell.position.end());
    if (i >= columns_.size()) continue;
    cell.name = columns_[i].steps[0];
    cell.name_position = columns_[i].position;
  }
  return record;
}

bool Header::is_remark(const Row& row) const {
  for (std::size_t i = 0; i < std::min(row.cells.size(), columns_.size()); ++i) {
    if (columns_[i].is_read && is_filled(row.cells[i])) return false;
  }
  return has_remarks_;
}

const Node* Header::make_record(Row& row, Arena& arena, ReadReport& report) const {
  if (row.number <= last_row_ || std::ranges::none_of(row.cells, is_filled) || is_comment(row, options_))
    return nullptr;
  if (is_outline_) return make_outline(row, arena);
  if (is_remark(row)) {
    report.unselected[{Unselected::By::remark}].add({std::ranges::find_if(row.cells, is_filled)->position, 1});
    return nullptr;
  }

  // Without names for its columns, a row is a list, which fields read by position.
  Node* record = arena.make(Node{.position = row.position, .kind = columns_.empty() ? NodeKind::list : NodeKind::map});
  std::vector<std::optional<ChildAppender>> groups(group_numbers_.size());
  Node* last = nullptr;
  const auto append = [&](Node* node) {
    (last != nullptr ? last->next : record->first_child) = node;
    return last = node;
  };
  for (std::size_t i = 0; i < std::max(row.cells.size(), columns_.size()); ++i) {
    Node* cell =
        i < row.cells.size() ? &row.cells[i] : arena.make(Node{.position = row.position.begin, .kind = NodeKind::null});
    const Column* column = i < columns_.size() ? &columns_[i] : nullptr;
    cell->next = nullptr;
    cell->repeatable = true;
    if (column != nullptr && !column->steps.back().empty()) {
      cell->name = column->steps.back();
      cell->name_position = first_known(column->position, cell->position);
    } else if (!columns_.empty()) {
      // A column with no name is no fault while it is empty, or if `columns` leaves it so on purpose.
      if (!is_filled(*cell) || (column != nullptr && !options_.columns.empty())) continue;
      const std::string letters = cell_name(0, i + 1);
      cell->name = arena.copy("column " + letters.substr(0, letters.size() - 1));
      cell->name_position = column != nullptr ? first_known(column->position, cell->position) : cell->position;
    }
    if (column == nullptr || column->steps.size() == 1) {
      append(cell);
      continue;
    }
    if (!is_filled(*cell)) continue;
    ChildAppender* parent = nullptr;
    for (std::size_t depth = 0; depth < column->groups.size(); ++depth) {
      std::optional<ChildAppender>& children = groups[column->groups[depth]];
      if (!children) {
        Node* group = arena.make(Node{.name = column->steps[depth], .position = cell->position, .kind = NodeKind::map});
        group->repeatable = !options_.upper_header.empty();
        if (parent == nullptr) {
          append(group);
        } else {
          parent->add(group);
        }
        children.emplace(*group);
      }
      parent = &*children;
    }
    if (parent != nullptr) parent->add(cell);
  }
  return record;
}

}  // namespace tabard
