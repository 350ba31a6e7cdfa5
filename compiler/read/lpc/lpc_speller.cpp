// Writes values in LPC: a literal in place of a literal, and a new call modelled on its neighbour.
#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "read/lpc/lpc.h"
#include "read/lpc/lpc_lexer.h"
#include "read/speller.h"

namespace tabard {
namespace {

Result<std::string> spell(const Plain& value, const Node* model) {
  const bool is_text = model != nullptr ? model->quoted : value.kind == Plain::Kind::text;
  if (!is_text && value.kind == Plain::Kind::boolean) return std::string(parse_boolean(value.text) == true ? "1" : "0");
  if (const std::optional<std::int64_t> number = parse_integer(value.text);
      !is_text && number && std::to_string(*number) == value.text)
    return value.text;
  if (!is_text && value.kind == Plain::Kind::number) {
    if (value.text.find_first_not_of("-.0123456789") != npos) return Failure{"LPC writes a real without an exponent"};
    return value.text;
  }

  std::string spelt = "\"";
  for (const char c : value.text) {
    if (c == '\n' || c == '\t') {
      spelt += c == '\n' ? "\\n" : "\\t";
    } else if (is_ascii(c) && c < ' ') {
      return Failure{"the value has a control character"};
    } else {
      spelt.append(c == '"' || c == '\\' ? "\\" : "").append(1, c);
    }
  }
  return spelt + '"';
}

class LpcSpeller final : public Speller {
 public:
  using Speller::Speller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    if (!is_literal(spot)) return Failure{"the value is worked out from a macro or an expression"};
    const Result<std::string> spelt = spell(value, model);
    if (!spelt) return spelt.failure();
    return replacing(spot.node->position, *spelt);
  }

  Result<Spelling> insert(const Spot& object, std::span<const NewEntry> entries) override {
    Spelling spelling;
    for (const NewEntry& entry : entries) {
      if ((!entry.name.starts_with("set_") && !entry.name.starts_with("Set")) || !entry.inner.empty() ||
          !std::ranges::all_of(entry.name, is_word_character))
        return Failure{"no call of LPC sets this value"};
      const Node* previous =
          neighbour(*object.node, nullptr, [&](const Node& call) { return !opening_of(call).empty(); });
      if (previous == nullptr) return Failure{"the object has no plain call to write a new one beside"};
      const Result<std::string> value = spell(entry.value, entry.model);
      if (!value) return value.failure();

      std::string call(opening_of(*previous));
      call.replace(call.rfind(previous->name), previous->name.size(), entry.name);
      const std::size_t end = offset(previous->end_position);
      const std::optional<std::string_view> indentation = indentation_before(text_, offset(previous->name_position));
      const std::optional<std::size_t> line_end = indentation ? end_of_blank_line(end) : std::nullopt;
      const std::string gap = line_end ? line_break_ + std::string(*indentation) : " ";
      spelling.splices.push_back({line_end.value_or(end), line_end.value_or(end),
                                  gap + call + *value + (call.ends_with("( ") ? " );" : ");")});
    }
    return spelling;
  }

  Result<Spelling> remove(const Spot& spot) override {
    const Node& call = *spot.node;
    if (opening_of(call).empty() || !is_literal(spot))
      return Failure{"the value is not set by a plain call of its own"};
    if (has_comment(file_.text_in({call.position.end(), call.end_position})))
      return Failure{"a comment stands inside the call"};
    return Spelling{{erasing(offset(call.name_position), offset(call.end_position))}};
  }

 private:
  static bool has_comment(std::string_view code) {
    return contains(code, "/*") || contains(code, "//") || contains(code, "#");
  }

  // A statement up to its one argument, such as `object->setter(`. Empty if the call is not that simple.
  std::string_view opening_of(const Node& call) const {
    if (call.name_position == Position::none) return {};
    const std::string_view opening = file_.text_in({call.name_position.begin, call.position.begin});
    return contains(opening, call.name) && !has_comment(opening) ? opening : "";
  }

  // An item that a macro gave to an array is written in that macro, where other code may use it.
  bool is_literal(const Spot& spot) const {
    const std::vector<LpcToken> tokens = LpcLexer(file_.text_in(spot.node->position)).rest_of_line();
    const bool is_negative = tokens.size() == 2 && tokens[0].is("-") && tokens[0].end == tokens[1].offset;
    if (tokens.size() != (is_negative ? 2U : 1U) || spot.node->kind != NodeKind::scalar) return false;
    const std::size_t at = offset(spot.node->position);
    const bool is_in_macro = trim(text_.substr(line_start(text_, at), at - line_start(text_, at))).starts_with('#');
    return !is_in_macro && (tokens.back().kind == LpcToken::Kind::number || text_[at] == '"');
  }
};

}  // namespace

std::unique_ptr<Speller> make_lpc_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<LpcSpeller>(file, line_break);
}

}  // namespace tabard
