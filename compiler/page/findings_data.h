// The report's findings and waivers, each with the record that it is about.
#pragma once

#include <unordered_map>

#include "page/page.h"
#include "print/json_writer.h"

namespace tabard {

using FindingsByRecord = std::unordered_map<const Record*, std::vector<const Finding*>>;

FindingsByRecord group_by_record(const Findings& findings, const Database& database);

// `[table, row]`.
void write_link(JsonWriter& json, const Record& record);
// An array of `[message, place]`.
void write_notes(JsonWriter& json, std::span<const Note> notes, const FindingsReport& report);
// Into an open object: `findings`, `passedOver`, `waivers`, and the `docs` of their rules.
void write_findings_data(JsonWriter& json, const PageContent& content);

}  // namespace tabard
