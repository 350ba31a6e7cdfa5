// Chooses the globs of a source: as wide as they can be, so that a new file is read, without taking another table's.
#pragma once

#include "infer/draft.h"

namespace tabard {

// `files`, and any `exclude`, `records`, `sheet`, `comment`, `skip` and `relaxed`.
DraftOptions draft_source(const std::vector<const SurveyedFile*>& files, const Place& place, const Survey& survey);

// The folder that all these lie in, with a `/` after it unless it is the top.
std::string common_folder(const std::vector<std::string_view>& paths);
// The caches that a glob would reach.
std::vector<std::string> caches_under(const std::string& glob, const Survey& survey);
// One text, or a list of several.
std::string yaml_texts(const std::vector<std::string>& texts);

}  // namespace tabard
