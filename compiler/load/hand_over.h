// Gives each contribution the statements of its file: the very ones for a single run, and copies of those that are
// kept.
#pragma once

#include "load/completer.h"
#include "load/inventory.h"

namespace tabard {

// With `kept`, as load_content says.
Headers read_contributions(Inventory& inventory, const ReadContext& context, ReadFiles* kept, Findings& findings);

}  // namespace tabard
