#include "read/piece.h"

namespace tabard {

void Piece::assemble(const SourceFile& file, std::string& buffer) const {
  buffer.reserve(before.size() + (end - begin) + after.size() + 1);
  buffer.assign(before).append(file.text, begin, end - begin).append(after);
}

std::optional<std::string> list_key(const Request& request) {
  if (request.reads_keys) return std::nullopt;
  if (request.records == nullptr) return request.table;
  const std::vector<Step>& steps = request.records->steps;
  if (steps.size() != 1 || steps[0].is_glob || steps[0].position || !steps[0].selectors.empty()) return std::nullopt;
  return steps[0].name;
}

}  // namespace tabard
