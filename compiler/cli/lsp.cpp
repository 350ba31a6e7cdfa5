#include "cli/command.h"
#include "lsp/server.h"

namespace tabard {
namespace {

Exit run_lsp(const Arguments& /*arguments*/, Console& console) {
  Channel channel(console.in, console.out);
  // The protocol asks for 1 where no `shutdown` came.
  return serve(console.files, channel) ? Exit::clean : Exit::findings;
}

}  // namespace

Command lsp_command() {
  return {"lsp",
          "Serve an editor: findings as you type, completion, hover, quick fixes and renaming",
          {{"--stdio", "", "Use standard input and output, as it always does; some editors pass this"}},
          run_lsp};
}

}  // namespace tabard
