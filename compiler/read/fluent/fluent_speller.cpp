// Writes the ids and texts of a Fluent file.
#include "base/text.h"
#include "read/fluent/fluent.h"
#include "read/speller.h"

namespace tabard {
namespace {

class FluentSpeller final : public Speller {
 public:
  using Speller::Speller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* /*model*/) override {
    const std::size_t begin = offset(spot.node->position);
    if (spot.node->name != "text") return replacing(spot.node->position, value.text);
    const std::optional<std::string_view> own_line = indentation_before(text_, begin);
    const std::size_t line = line_start(text_, begin);
    const std::size_t outer = text_.find_first_not_of(' ', line) - line;
    return replacing(spot.node->position, indented(value.text, own_line ? outer : outer + 4));
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    if (entries.size() != 1 || entries[0].name != "text") return Failure{"a message has only an id and a text"};
    const std::size_t at = text_.find('=', offset(container.node->position)) + 1;
    return Spelling{{{at, at, " " + indented(entries[0].value.text, 4)}}};
  }

  Result<Spelling> remove(const Spot& /*spot*/) override { return Failure{"a message needs its id and its text"}; }

 private:
  // The lines of a placeable keep their own indentation, which is a part of the text.
  std::string indented(std::string_view text, std::size_t spaces) const {
    std::string result;
    std::ptrdiff_t depth = 0;
    for (const std::string_view line : split(text, "\n")) {
      if (line.data() != text.data()) result += line_break_ + std::string(depth > 0 || line.empty() ? 0 : spaces, ' ');
      result += line;
      depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
    }
    return result;
  }
};

}  // namespace

std::unique_ptr<Speller> make_fluent_speller(const SourceFile& file, Requests /*requests*/,
                                             std::string_view line_break) {
  return std::make_unique<FluentSpeller>(file, line_break);
}

}  // namespace tabard
