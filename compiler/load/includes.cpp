#include "load/includes.h"

#include <algorithm>
#include <tuple>

#include "base/limits.h"
#include "base/paths.h"
#include "base/text.h"
#include "source/encoding.h"

namespace tabard {
const IncludedFile* Includes::read(const std::string& path) {
  const auto [entry, is_new] = read_.try_emplace(path);
  if (const FileStatus status = is_new ? files_.status(path) : FileStatus();
      status.kind == FileKind::file && status.size <= limits::file_bytes) {
    const std::string real = files_.real_path(path);
    const auto holds_it = [&](const Layer& layer) {
      return is_inside(files_.real_path(layer.folder), real) && !finder_.respelling(layer.folder, path);
    };
    Result<std::string> bytes = std::ranges::any_of(schema_.layers, holds_it) ? files_.read(path) : Failure{};
    if (bytes) entry->second = {path, decode(std::move(*bytes), "").text};
  }
  return entry->second ? &*entry->second : nullptr;
}

const std::vector<std::string>& Includes::headers_named(std::string_view name) {
  if (!headers_) {
    headers_.emplace();
    // Of equally good ones the first is taken, so the highest layer goes first.
    for (auto layer = schema_.layers.rbegin(); layer != schema_.layers.rend(); ++layer) {
      for (const std::string& path : finder_.find(layer->folder, "**/*.h"))
        (*headers_)[std::string(file_name(path))].push_back(resolve_path(layer->folder, path));
    }
  }
  return (*headers_)[std::string(file_name(name))];
}

const IncludedFile* Includes::find(std::string_view name, bool is_quoted, std::string_view from) {
  const std::lock_guard lock(mutex_);
  const bool is_rooted = name.starts_with('/');
  if (const IncludedFile* beside = is_quoted && !is_rooted ? read(resolve_path(parent_path(from), name)) : nullptr)
    return beside;
  const std::string steps = resolve_path("", name.substr(is_rooted ? 1 : 0));
  for (auto layer = schema_.layers.rbegin(); layer != schema_.layers.rend() && is_rooted; ++layer) {
    if (const IncludedFile* rooted = read(resolve_path(layer->folder, steps))) return rooted;
  }
  const std::string* best = nullptr;
  const auto rank = [&](const std::string& path) {
    const std::string folder = path.substr(0, path.size() - steps.size() - 1);
    const bool is_for_headers =
        file_name(folder) == "include" || file_name(folder) == "sys" || file_name(folder) == "room";
    // A wizard's own folder of headers is not on the driver's list, so the shallowest goes first.
    return std::tuple(!is_for_headers, is_for_headers ? std::ranges::count(folder, '/') : 0,
                      std::ranges::count(relative_path(parent_path(from), path), '/'));
  };
  for (const std::string& path : headers_named(steps)) {
    if (path != from && path.ends_with("/" + steps) && (best == nullptr || rank(path) < rank(*best))) best = &path;
  }
  return best != nullptr ? read(*best) : nullptr;
}

}  // namespace tabard
