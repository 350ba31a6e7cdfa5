// Infers the fields of a table, with their nested types and variants.
#pragma once

#include "infer/references.h"

namespace tabard {

void infer_shape(DraftTable& table, References& references, Survey& survey);

}  // namespace tabard
