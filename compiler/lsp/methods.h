// The requests that need a project's database, and how each is answered.
#pragma once

#include "editor/projects.h"
#include "lsp/channel.h"
#include "lsp/protocol.h"

namespace tabard {

// A request whose params have been found to be of the right form.
struct Call {
  const Datum& params;
  Projects& projects;
  // Null for a method that is of no one file.
  const Question* question;
  const UriOf& uri_of;
  Abilities abilities;
};

struct Method {
  enum class Subject : std::uint8_t { place, stretch, file, all };
  // One that makes edits needs the findings, and the files as they are on disk this moment.
  enum class Need : std::uint8_t { records, findings };

  std::string_view name;
  Subject subject;
  Need need;
  Result<JsonValue> (*answer)(const Call&);
  // A further param that must be text.
  std::string_view text_param;
};

// Null if there is none of this name.
const Method* find_method(std::string_view name);

}  // namespace tabard
