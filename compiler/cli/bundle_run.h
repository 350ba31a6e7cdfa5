// What the commands that open a bundle have in common.
#pragma once

#include "cli/command.h"
#include "show/bundle_views.h"

namespace tabard {

// Verifies the bundle at `path`, and prints what `view` makes of it and its file's size.
Exit print_bundle(const std::string& path, Console& console,
                  const std::function<Result<std::string>(const runtime::Bundle&, std::size_t)>& view);

}  // namespace tabard
