// Judges what form some values have: a list, a map or a record, and which of their names are to be fields.
#pragma once

#include "infer/sorts.h"

namespace tabard {

struct Forms {
  Nodes plain, lists, records;
};
Forms forms_of(const Nodes& nodes);

// Whether the names are data, as a map's keys are, and not fields. `are_keys`: they are all keys of one table.
bool are_entries(const std::vector<Column>& columns, bool are_keys);
// Where some values are records and some plain: the field that a plain one stands for. Empty if none seems to be.
std::string_view shorthand_in(const std::vector<Column>& columns, std::size_t records);
// Replaces elements such as `<tags>` by the items that they wrap, and gives the name of those. Empty if they do not.
std::string_view unwrap_elements(Nodes& nodes, std::string_view name);
// Whether no list has two items with the same value of `by`, and some have several, as with components.
bool has_one_of_each(const Nodes& lists, std::string_view by);

// A name that one record has, in place of a very like one that many others have.
bool is_misspelt(const Column& column, const std::vector<Column>& columns);
// The names that all variants are to share: those that most have in one form, and those of records that name none.
std::set<std::string_view> find_shared_names(const Sorts& sorts, Arena& arena);

}  // namespace tabard
