#include "base/invariant.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "base/paths.h"

namespace tabard {

void stop_on_bug(std::string_view broken, std::source_location place) {
  fmt::print(stderr, "tabard: {}:{}: this should hold, and does not: {}.\nThis is a bug in tabard; please report it.\n",
             file_name(resolve_path("", place.file_name())), place.line(), broken);
  std::abort();
}

}  // namespace tabard
