// Makes tables of the sets of records in many files: by what the records are, and only then by where they lie.
#pragma once

#include "infer/draft.h"

namespace tabard {

// Gives each its name, place and records.
std::deque<DraftTable> group_into_tables(std::vector<RecordSet> sets, std::set<std::string> taken_names);

// The innermost name of a folder that all these files lie under, as `recipes` for `a/recipes/x` and `b/recipes/c/y`.
std::string_view shared_folder_name(const std::vector<const SurveyedFile*>& files);
// What their stems all start with.
std::string shared_stem(const std::vector<const SurveyedFile*>& files);

}  // namespace tabard
