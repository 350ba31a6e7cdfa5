// The phase's entry: a language server, by version 3.17 of the protocol.
#pragma once

#include "base/file_system.h"
#include "lsp/channel.h"

namespace tabard {

// Serves until it is told to exit, or the input ends. False if that came without a `shutdown`.
bool serve(FileSystem& disk, Channel& channel);

}  // namespace tabard
