// A project's or a bundle's content in the one form in which two versions are compared. Both go by way of the JSON
// that `dump` prints, so that a project and its bundle cannot differ by how they were read.
#pragma once

#include <map>

#include "compare/datum.h"
#include "database/database.h"
#include "report/findings.h"

namespace tabard {

namespace runtime {
class Bundle;
}

struct Snapshot {
  // What that JSON does not tell of a value.
  struct Detail {
    std::string path, shown, identity;
  };
  struct Record {
    Datum fields;
    std::vector<Detail> details;
  };
  // Details are compared only between two of a kind.
  enum class Details : std::uint8_t { of_project, of_bundle };
  struct Table {
    std::string name;
    std::vector<std::string> fields, key;
    // Computed distributions, which only a project has.
    std::vector<std::string> chance_fields;
    std::vector<Record> records;
    // Some could not be read, so one that is not here may still exist.
    bool is_incomplete = false;
  };
  struct Fault {
    std::string identity, severity, rule, message, place;
  };

  Details details = Details::of_project;
  std::vector<Table> tables;
  // A bundle has none to tell of.
  std::optional<std::vector<Fault>> findings;
};

Snapshot take_snapshot(const runtime::Bundle& bundle);
Snapshot take_snapshot(const Database& database, const FindingsReport& report);

}  // namespace tabard
