// Values as a person reads them in a message.
#pragma once

#include <optional>
#include <string>

#include "database/value.h"
#include "diagnostics/finding.h"
#include "schema/table.h"

namespace tabard {

// An enum is its name, a record its key, a list its items with commas between.
std::string to_text(const Value& value, const Type& type);
// `format` is as in a message: `.1f`, `.0%`, `,`, `+`.
std::string format_number(const Value& number, std::string_view format);

// A key of several fields is joined by `,`. Nothing if the table has no key, or this one could not be read.
std::optional<std::string> key_text(const Record& record);
// The same, of the parts of a key that is looked for.
std::string key_text(std::span<const Value> parts, const Table& table);
// "`axe`", or "record 3" where there is no key.
std::string record_name(const Record& record);

// Sets the finding's table, key and record from a table's record.
Finding& attribute(Finding& finding, const Record& record, std::string field = "");
// Where `value` was inherited or patched, adds a note at the record that uses it.
void note_origin(Finding& finding, const Value& value, const Record& record);

}  // namespace tabard
