// Finds where each surveyed file keeps its records.
#pragma once

#include "infer/survey.h"

namespace tabard {

// Where records lie in their files, as a source says it.
struct Place {
  enum class Form : std::uint8_t {
    items,    // of a list, a sheet or an element
    entries,  // of a map, so each has a `$key`
    file
  };

  const Format* format = nullptr;
  // Empty for the format's own idea.
  std::string records, sheet;
  Form form = Form::items;
  // All records there are of one table, since the path says what they are.
  bool is_decisive = false;
  std::size_t skip = 0;

  auto operator<=>(const Place&) const = default;
};

struct RecordSet {
  const SurveyedFile* file = nullptr;
  Place place;
  // What their table might be called.
  std::string name;
  Nodes records;
};

std::vector<RecordSet> find_record_sets(const Survey& survey, const std::set<const SurveyedFile*>& left_out);

// Its name says that it tells a record from the others.
bool is_id_name(std::string_view name);
// The first such name that it has, if any.
std::string_view id_name_of(const Node& record);
// The value of that field, or its key in a map. Empty if it has neither.
std::string_view id_of(const Node& record, Place::Form form);

}  // namespace tabard
