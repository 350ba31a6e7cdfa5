// What a search proposes, and how that is written for a terminal, a pull request or a program.
#pragma once

#include "diagnostics/finding.h"
#include "print/json_writer.h"

namespace tabard {

struct Value;

// It points at the findings that it was made for.
struct Proposal {
  struct Change {
    // `setting` is all that `--set` would be given.
    std::string table, key, field, setting;
    std::string before, after;
    bool is_number = true;
    std::vector<const Finding*> clears;
    // Changes of one group were found together, and one is of no use without the others.
    std::size_t group = 0;
    // Such as "passes from 3 to 5".
    std::string remark;
    bool is_in_doubt = false;
    // Where it lies: the table's record, the one in that which has the field, and the cell or item.
    struct {
      const Record *root = nullptr, *holder = nullptr;
      const Field* field = nullptr;
      const Value* value = nullptr;
    } place;
  };
  struct Unsolved {
    const Finding* finding;
    std::string reason;
  };

  std::vector<Change> changes;
  std::vector<Unsolved> unsolved;
};

std::string proposal_as_text(const Proposal& proposal);
std::string proposal_as_markdown(const Proposal& proposal);
// Into an open object.
void write_proposal(JsonWriter& json, const Proposal& proposal);

}  // namespace tabard
