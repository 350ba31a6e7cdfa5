#include "cli/bundle_run.h"

#include "base/paths.h"
#include "base/text.h"
#include "tabard/runtime.h"

namespace tabard {

Exit print_bundle(const std::string& path, Console& console,
                  const std::function<Result<std::string>(const runtime::Bundle&, std::size_t)>& view) {
  const Result<std::string> bytes = console.files.read(resolve_path(console.working_folder, path));
  if (!bytes) return refuse(console, "cannot read " + quote(path) + ": " + bytes.failure().message);
  const auto bundle = runtime::Bundle::open(bytes->data(), bytes->size());
  if (!bundle) return refuse(console, path + ": " + bundle.message(), Exit::findings);
  const Result<std::string> text = view(*bundle, bytes->size());
  if (!text) return refuse(console, text.failure().message);
  console.out(*text);
  return Exit::clean;
}

}  // namespace tabard
