// Every place that names a record: where it is defined or patched, and what refers to it, in content, the project file
// and the baseline. They come from the files as they were read, so a value that a higher layer overrides is among them.
#pragma once

#include "editor/open_project.h"
#include "editor/statements.h"

namespace tabard {

// A record, as it is called in one way.
struct Symbol {
  const Record* record = nullptr;
  // Where it is not called by its key.
  const Field* unique = nullptr;
  bool is_parent_name = false;

  bool operator==(const Symbol&) const = default;
  // Where a key is itself a reference, the symbol whose name it borrows.
  Symbol origin() const;
};

struct Mention {
  enum class Role : std::uint8_t { definition, reference, parent, deletion, waiver, literal, baseline };

  Role role = Role::reference;
  Range range;
  Symbol symbol;
  // As it was read.
  std::string name;
  // Of a definition: what opens the statement, and whether the name is that of the file or the like, and not written.
  Position statement = Position::none;
  bool is_implied = false;
};

// In the order of their positions.
std::vector<Mention> find_mentions(OpenProject& project, const std::function<bool(const Symbol&)>& is_wanted);
// Those that the question's place lies in, or at the end of. A definition comes last.
std::vector<Mention> mentions_at(const Question& question);

}  // namespace tabard
