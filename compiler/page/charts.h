// Works out the points of the project's charts, or of useful ones where it has none.
#pragma once

#include <unordered_map>

#include "evaluate/shared_work.h"
#include "print/json_writer.h"

namespace tabard {

using FindingsByRecord = std::unordered_map<const Record*, std::vector<const Finding*>>;

// An array, in the form that page/charts.js draws.
void write_charts(JsonWriter& json, SharedWork& shared, const FindingsByRecord& findings);

}  // namespace tabard
