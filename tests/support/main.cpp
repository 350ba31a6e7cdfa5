// Runs the tests. With `--rewrite`, those that compare with a file in the repository rewrite it instead.
#define CATCH_CONFIG_RUNNER
#include "base/platform.h"
#include "support/catch.h"
#include "support/sandbox.h"

int main(int argc, char** argv) {
  std::vector<char*> arguments(argv, argv + argc);
  tabard::test::is_rewriting = std::erase_if(arguments, [](std::string_view word) { return word == "--rewrite"; }) > 0;
  int status = 0;
  tabard::run_on_threads(1, [&](unsigned /*thread*/) {
    status = Catch::Session().run(static_cast<int>(arguments.size()), arguments.data());
  });
  return status;
}
