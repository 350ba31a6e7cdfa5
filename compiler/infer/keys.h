// Finds what tells a table's records apart, and how they name their parents.
#pragma once

#include "infer/draft.h"

namespace tabard {

// Fills in the key, the directives and the unique names.
void find_key_and_parents(DraftTable& table, Survey& survey);

}  // namespace tabard
