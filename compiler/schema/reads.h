// What an expression reads, so that it can be told what a value may show in, and what a change to one can affect.
#pragma once

#include <functional>
#include <set>

#include "schema/schema.h"

namespace tabard {

struct Reads {
  // Of tables and nested types. A reference reads the key that it is written as, and a whole nested record that is
  // compared or shown reads every field.
  std::set<const Field*> fields;
  std::set<const Field*> params;
  // Those that are gone through, or looked up in.
  std::set<const Table*> tables;
  // The shapes of the records that it makes.
  std::set<const Shape*> made;
};

// Both take in what the functions read that are called, and the computed fields that are used, however far.
// The computed fields that pass `stops_at` are not looked into.
Reads reads_of(const Expression& expression, const Schema& schema,
               const std::function<bool(const Field&)>& stops_at = {});
// All that decides whether it finds anything.
Reads reads_of(const Rule& rule, const Schema& schema);

}  // namespace tabard
