// Writes a project file that fits what a survey found: tables, types, keys, enums and likely references.
#pragma once

#include "infer/survey.h"

namespace tabard {

// `all_files` are those of the folder, by which a glob is known to match no more than it should.
std::string write_project(std::vector<SurveyedTable> tables, const std::vector<std::string>& all_files);

}  // namespace tabard
