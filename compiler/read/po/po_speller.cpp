// Writes the strings of a PO file.
#include "base/text.h"
#include "read/po/po.h"
#include "read/speller.h"

namespace tabard {
namespace {

class PoSpeller final : public Speller {
 public:
  using Speller::Speller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* /*model*/) override {
    if (spot.node->is_implied) return Failure{"the value is a flag, a plural's form or a part of the header"};
    return replacing(spot.node->position, spell(value.text));
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    if (entries.size() != 1 || entries[0].name != "context") return Failure{"only a context can be added to an entry"};
    const std::size_t at = offset(container.node->position);
    return Spelling{{{at, at, "msgctxt " + spell(entries[0].value.text) + line_break_}}};
  }

  Result<Spelling> remove(const Spot& spot) override {
    if (spot.node->name != "context") return Failure{"only a context can be taken out of an entry"};
    return Spelling{{erasing(offset(spot.node->name_position), offset(spot.node->end_position))}};
  }

 private:
  // As gettext writes it: a string for each line.
  std::string spell(std::string_view text) const {
    std::string escaped = replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
    escaped = replace_all(replace_all(escaped, "\t", "\\t"), "\r", "\\r");
    const bool ends_in_break = escaped.ends_with('\n');
    if (ends_in_break) escaped.pop_back();
    const std::string next_string = '"' + line_break_ + '"';
    return '"' + (contains(escaped, "\n") ? next_string : "") + replace_all(escaped, "\n", "\\n" + next_string) +
           (ends_in_break ? "\\n\"" : "\"");
  }
};

}  // namespace

std::unique_ptr<Speller> make_po_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<PoSpeller>(file, line_break);
}

}  // namespace tabard
