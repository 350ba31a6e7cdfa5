// Gives records the values of `--set`. A record gets them once it has what its layers and parents give, and before its
// children inherit from it.
#pragma once

#include "database/database.h"
#include "load/merge.h"

namespace tabard {

class Assigner {
 public:
  Assigner(Database& database, RecordReader& reader, Merger& merger, Findings& findings)
      : database_(database), reader_(reader), merger_(merger), findings_(findings) {}

  void assign(Record& record, const Assignment& assignment);

 private:
  using Step = Assignment::Step;

  // These give null, with a finding, where the way leads nowhere.
  Value* enter_field(Value& holder, const Step& step, Record& root);
  Value* enter_variant(Record& holder, const Step& step, Record& root);
  Value* enter_item(Value& collection, const Type& type, const Step& step);
  Value* fail(const Step& step, std::string message, std::string help = "");
  // Makes a list, map or record of a cell that content leaves out. False if it could not be read.
  bool open(Value& cell, const Step& step, const Table& table);
  Value read(const Assignment& assignment);

  Database& database_;
  RecordReader& reader_;
  Merger& merger_;
  Findings& findings_;
};

// What was wrong with a value as it was read is of no account once it is replaced.
void drop_replaced_faults(Findings& findings, const Database& database);

// Whether a finding says that an assignment cannot be made.
bool refuses_assignment(const Finding& finding, const Schema& schema);

// Moves the findings at such values to where the files have them, so that they read, and are waived, as if the files
// had been edited.
void place_in_files(Findings& findings, const Database& database);

}  // namespace tabard
