// A project's or a bundle's content in the one form in which two versions are compared. Both go by way of the JSON
// that `dump` prints, so that a project and its bundle cannot differ by how they were read.
#pragma once

#include <map>

#include "database/database.h"
#include "report/findings.h"

namespace tabard {

namespace runtime {
class Bundle;
}

struct Snapshot {
  struct Cell {
    std::string text;
    std::optional<double> number;
  };
  // By path, such as `attacks[1].level`. What is absent has no entry.
  using Cells = std::map<std::string, Cell>;
  struct Table {
    std::string name;
    std::vector<std::string> fields, key;
    std::vector<Cells> records;
    // Some could not be read, so one that is not here may still exist.
    bool is_incomplete = false;
  };
  struct Fault {
    std::string identity, severity, rule, message, place;
  };

  std::vector<Table> tables;
  // A bundle has none to tell of.
  std::optional<std::vector<Fault>> findings;
};

Snapshot take_snapshot(const runtime::Bundle& bundle);
Snapshot take_snapshot(const Database& database, const FindingsReport& report);

}  // namespace tabard
