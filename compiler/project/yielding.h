// A pack may gain names that a project written before has already taken. A file with `since` holds such names, and they
// yield to the project's own.
#pragma once

#include <span>

#include "read/node.h"

namespace tabard {

// `roots` are all the project files, with their shorthands expanded. Takes out of those with `since` each name that
// another file defines in full, and all that needs it. A rule that needs it stays, and is off.
void yield_names(std::span<Node* const> roots, Arena& arena);

}  // namespace tabard
