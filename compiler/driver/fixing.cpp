#include "driver/fixing.h"

#include <algorithm>

#include "base/paths.h"
#include "report/unified_diff.h"
#include "rules/fixes.h"
#include "source/encoding.h"

namespace tabard {

Result<Fixes> fix_until_settled(MemoryFileSystem& draft, const std::function<Compilation*()>& check) {
  constexpr int most_rounds = 20;
  Fixes fixes;
  std::size_t in_vain_before = 0;
  std::optional<std::size_t> unread_before;
  for (int round = 0; round < most_rounds; ++round) {
    Compilation* compilation = check();
    if (compilation == nullptr) return Failure{};
    const auto unread =
        static_cast<std::size_t>(std::ranges::count_if(compilation->database()->tables, &TableContent::is_incomplete)) +
        compilation->count_unreadable_values();
    if (unread > unread_before.value_or(unread))
      return Failure{
          "a fix would write a value that its field cannot hold, so nothing was written; check the rules' `fix`"};
    unread_before = unread;
    const FixedFiles fixed =
        plan_fixes(compilation->findings(), *compilation->database(), compilation->sources(), compilation->files());
    if (round == 0) in_vain_before = fixed.in_vain;
    if (fixed.bytes.empty()) {
      // A value that was written, and still breaks its rule, is not fixed.
      fixes.findings -= std::min(fixes.findings, fixed.in_vain - std::min(fixed.in_vain, in_vain_before));
      fixes.declined = fixed.declined;
      return fixes;
    }
    fixes.findings += fixed.findings;
    for (const auto& [path, bytes] : fixed.bytes) draft.write(path, fixes.files[path] = bytes);
  }
  return Failure{
      "the fixes do not settle, since rules undo each other's or keep changing a value, so nothing was written"};
}

std::string describe_fixes(const Fixes& fixes, Compilation& compilation, const FileSystem& files,
                           const std::string& working_folder) {
  std::map<std::string, std::string> encodings;
  for (const SourceFile* file : compilation.sources().files()) encodings[file->path] = file->named_encoding;
  std::string text;
  for (const auto& [path, bytes] : fixes.files) {
    const Result<std::string> old = files.read(path);
    const auto shown = [&, &encoding = encodings[path]](const std::string& content) {
      const DecodedText decoded = decode(content, encoding);
      return (decoded.encoding.name == "UTF-8" ? decoded.encoding.byte_order_mark : "") + decoded.text;
    };
    if (old) text += unified_diff(relative_path(working_folder, path), shown(*old), shown(bytes));
  }
  return text;
}

}  // namespace tabard
