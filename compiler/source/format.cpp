#include "source/format.h"

#include "base/paths.h"

namespace tabard {

const std::vector<std::string>& format_names() {
  static const std::vector<std::string> names{"xml", "yaml", "json", "csv", "xlsx", "lpc"};
  return names;
}

std::optional<Format> format_of_file(std::string_view path) {
  const std::string extension = file_extension(path);
  if (extension == "xml") return Format::xml;
  if (extension == "yaml" || extension == "yml") return Format::yaml;
  if (extension == "json" || extension == "jsonc") return Format::json;
  if (extension == "csv" || extension == "tsv") return Format::csv;
  if (extension == "xlsx" || extension == "xlsm") return Format::xlsx;
  if (extension == "lpc" || extension == "c") return Format::lpc;
  return std::nullopt;
}

}  // namespace tabard
