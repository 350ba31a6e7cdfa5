// From the protocol's URIs to our paths, Windows' drives and shares included.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tabard {

// Nothing unless its scheme is `file`. A drive's letter comes back in upper case, since editors differ in that.
std::optional<std::string> path_of_uri(std::string_view uri);

}  // namespace tabard
