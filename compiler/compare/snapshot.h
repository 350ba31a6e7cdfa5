// A project's or a bundle's content in the one form in which two versions are compared. Both go by way of the JSON
// that `dump` prints, so that a project and its bundle cannot differ by how they were read.
#pragma once

#include <map>
#include <unordered_set>

#include "compare/datum.h"
#include "database/database.h"
#include "evaluate/shared_work.h"
#include "report/findings.h"

namespace tabard {

namespace runtime {
class Bundle;
}

struct Snapshot {
  // What that JSON does not tell of a value.
  struct Detail {
    std::string path, shown, identity;
    bool operator==(const Detail&) const = default;
  };
  struct Record {
    // It is parsed only where the other version has no record of the same text.
    std::string json;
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

  // One number, or one name, of a point that a chart plots.
  struct Figure {
    // What its record, and what it, are known by in both versions.
    std::string record, identity;
    std::string point, table, key, series;
    // `x`, `y` or `value`, and the label of that.
    std::string axis, name;
    std::string text;
    std::optional<double> number;
    // Of a distribution, whose number is its mean.
    std::string odds;
  };
  struct Chart {
    std::string name, title;
    // All that it runs over, with or without a point.
    std::unordered_set<std::string> records;
    std::vector<Figure> figures;
  };

  Details details = Details::of_project;
  std::vector<Chart> charts;
  std::vector<Table> tables;
  // A bundle has none to tell of.
  std::optional<std::vector<Fault>> findings;
};

Snapshot take_snapshot(const runtime::Bundle& bundle);
Snapshot take_snapshot(const Database& database, const FindingsReport& report, unsigned jobs = 1);
// Of the charts that the project declares.
std::vector<Snapshot::Chart> take_figures(SharedWork& shared);
// Ten digits of each chance, so that the same dice are the same however they are added up.
std::string odds_identity(const Distribution& distribution);

}  // namespace tabard
