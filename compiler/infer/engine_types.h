// What Godot and Unity say of a value's type beyond how it looks.
#pragma once

#include "infer/draft.h"

namespace tabard {

// Nothing where `apparent`, the plain type that the values look like, stands.
std::optional<DraftType> engine_type(const Nodes& nodes, std::string_view name, std::string_view apparent,
                                     const Format& format, const Survey& survey);
// As `Color(1, 0, 0, 1)` does, though it shows no point.
bool holds_reals(const Node* list);

}  // namespace tabard
