// The phase's entry: from a project's files to its schema.
#pragma once

#include <memory>

#include "project/project_files.h"

namespace tabard {

// Null if `findings` got an error.
std::unique_ptr<Schema> read_schema(const ProjectRequest& request, const FileSystem& files, SourceSet& sources,
                                    Findings& findings);

// For an editor's completion: the declarations, though the expressions may be at fault. Null if those are too.
std::unique_ptr<Schema> read_draft_schema(const ProjectRequest& request, const FileSystem& files);

// An expression from the command line, in the schema's scope.
std::optional<Program> check_expression(std::string_view text, Schema& schema, SourceSet& sources, Findings& findings);

}  // namespace tabard
