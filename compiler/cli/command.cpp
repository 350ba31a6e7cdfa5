#include "cli/command.h"

#include "print/terminal.h"

namespace tabard {

const std::vector<std::string>& Arguments::all(const std::string& name) const {
  static const std::vector<std::string> none;
  const auto found = values.find(name);
  return found != values.end() ? found->second : none;
}

const std::vector<Command>& commands() {
  static const std::vector<Command> all{check_command(),    build_command(), dump_command(),   inspect_command(),
                                        generate_command(), eval_command(),  show_command(),   diff_command(),
                                        try_command(),      tune_command(),  report_command(), explain_command(),
                                        test_command(),     init_command(),  lsp_command()};
  return all;
}

Exit refuse(Console& console, const std::string& reason, Exit exit) {
  console.error("error: " + printable(reason) + "\n");
  return exit;
}

}  // namespace tabard
