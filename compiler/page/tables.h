// The report's tables, by column. The fields of a nested record or a variant are columns too.
#pragma once

#include "database/database.h"
#include "print/json_writer.h"
#include "report/findings.h"

namespace tabard {

void write_tables(JsonWriter& json, const Database& database, const FindingsReport& report);

}  // namespace tabard
