// Reads functions, and chains, which are called as functions are.
#pragma once

#include "check/checker.h"

namespace tabard {

// The name, arguments and stated result.
void declare_function(const Node& node, Schema& schema, Settings& settings);
void declare_chain(const Node& node, Schema& schema, Settings& settings);
// Of either.
void read_function(const Node& node, Function& function, Definitions& definitions);

}  // namespace tabard
