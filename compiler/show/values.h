// Shows the result of an expression, or a record with the origin of each value.
#pragma once

#include "database/database.h"
#include "print/json_writer.h"
#include "report/findings.h"

namespace tabard {

// Gives the outcomes of any value whose type is dice or coin; null if they cannot be worked out.
using DistributionOf = std::function<const Distribution*(const Value&)>;

// A number, an aligned table of records, or a histogram.
std::string value_as_text(const Value& value, const Type& type, const DistributionOf& distribution_of);
std::string value_as_csv(const Value& value, const Type& type, const DistributionOf& distribution_of);
std::string value_as_json(const Value& value, const Type& type, const DistributionOf& distribution_of);

// As a field's value: a table's record is its key, and dice are their notation.
void write_cell(JsonWriter& json, const Value& value, const Type& type);

std::string draw_histogram(const Distribution& distribution);

// Each value with the file, line, layer and parent that it came from; then the records that refer to this one.
std::string show_record(const Record& record, const Database& database, const FindingsReport& places);

}  // namespace tabard
