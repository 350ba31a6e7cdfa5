// Questions about a checked project: the value of an expression, and one record.
#pragma once

#include "driver/compilation.h"

namespace tabard {

// `format` is `text`, `json` or `csv`. Nothing, with a finding, if the expression has no result.
std::optional<std::string> answer(const Program& expression, std::string_view format, Compilation& compilation,
                                  Findings& findings);

// A record of a table without a key is named by its position.
Result<const Record*> find_record(const Database& database, const std::string& table, const std::string& key);

}  // namespace tabard
