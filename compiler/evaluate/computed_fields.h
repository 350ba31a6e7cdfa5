// Fills in the computed fields of every record.
#pragma once

#include "evaluate/shared_work.h"

namespace tabard {

// A field that has no result becomes unknown, with one finding.
void compute_fields(Database& database, SharedWork& shared, Findings& findings, unsigned jobs = 1);

// Those of tables' records, of the records in them, and of the records in params.
using CellVisitor = std::function<void(Record&, const Field&)>;
void for_each_computed_cell(const Database& database, const CellVisitor& visit);

// `subject` is what failed, such as "rule `price`".
Finding& report_failure(Findings& findings, const EvaluationFailure& failure, const std::string& subject,
                        Range position);

// To the table's record that is, or holds, `record`.
Finding& attribute_to_field(Finding& finding, const Record& record, const Field& field);

// Says which defaults a finding rests on, if any.
void note_assumptions(Finding& finding, const Assumptions& assumed);

// After this many failures that each used up a whole budget, an expression is not tried on further records.
inline constexpr int most_costly_failures = 2;

}  // namespace tabard
