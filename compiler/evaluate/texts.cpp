// The evaluator's functions of text.
#include <array>

#include "base/invariant.h"
#include "base/text.h"
#include "database/value_text.h"
#include "evaluate/evaluator.h"

namespace tabard {

namespace {

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t first = at;
    next_character(text, at);
    characters.push_back(text.substr(first, at - first));
  }
  return characters;
}

}  // namespace

Value Evaluator::text_function(const Expression& e) {
  using O = Operation;
  const Type& type = *e.operands[0]->type;
  std::array<Value, 3> given;
  for (std::size_t i = 0; i < e.operands.size(); ++i) {
    if (!need(*e.operands[i], given[i])) return given[i];
    if (given[i].is(ValueKind::text)) budget_.spend(given[i].text->size / 16);
  }
  switch (e.operation) {
    case O::to_text: return text(to_text(given[0], type), e);
    case O::lower: return text(lower(given[0].view()), e);
    case O::upper: return text(upper(given[0].view()), e);
    case O::trim: return text(trim_padding(given[0].view()), e);
    case O::starts_with: return Value::of_boolean(given[0].view().starts_with(given[1].view()));
    case O::ends_with: return Value::of_boolean(given[0].view().ends_with(given[1].view()));
    case O::replace: {
      const std::size_t places = split(given[0].view(), given[1].view()).size() - 1;
      if (!budget_.spend(places * (given[2].text->size / 4 + 4))) return out_of_budget(e);
      return text(replace_all(given[0].view(), given[1].view(), given[2].view()), e);
    }
    case O::characters:
    case O::split: {
      std::vector<Value> parts;
      const std::string_view whole = given[0].view();
      const std::string_view separator = e.operation == O::split ? given[1].view() : "";
      if (!budget_.spend(separator.empty() ? whole.size() : 0)) return out_of_budget(e);
      for (const std::string_view part : separator.empty() ? characters_of(whole) : split(whole, separator)) {
        if (!whole.empty()) parts.push_back(Value::of_text(store_.arena.text(part)));
      }
      return list(parts, e);
    }
    case O::matches:
    case O::find_all: {
      const auto apply = [&](const Pattern& pattern) {
        if (e.operation == O::matches) return Value::of_boolean(pattern.matches(given[0].view()));
        std::vector<Value> found;
        for (const std::string_view part : pattern.find_all(given[0].view()))
          found.push_back(Value::of_text(store_.arena.text(part)));
        return list(found, e);
      };
      if (e.pattern != nullptr) return apply(*e.pattern);
      budget_.spend(2000);
      const Result<Pattern> pattern = Pattern::compile(given[1].view());
      return pattern ? apply(*pattern) : fail(e, quote(given[1].view()) + " is not an RE2 pattern");
    }
    case O::width: {
      std::int64_t cells = 0;
      const std::string_view whole = given[0].view();
      for (std::size_t at = 0; at < whole.size();)
        cells += static_cast<std::int64_t>(width_of(next_character(whole, at)));
      return Value::of_integer(cells);
    }
    case O::join: {
      const std::string_view separator = given[1].is_present() ? given[1].view() : ", ";
      if (!budget_.spend(given[0].list->size * (separator.size() / 4 + 8))) return out_of_budget(e);
      std::vector<std::string> parts;
      for (const Value& item : given[0].items()) {
        if (!item.is_known()) return item;
        if (!item.is_present()) return fail(e, quote(on_one_line(e.operands[0]->written)) + " holds a null");
        parts.push_back(to_text(item, *type.element));
      }
      return text(join(parts, separator), e);
    }
    case O::number: {
      if (!given[0].is(ValueKind::text))
        return type.is(TypeKind::flags) ? Value::of_unsigned(given[0].integer) : Value::of_integer(given[0].integer);
      const std::optional<double> number = parse_real(trim_padding(given[0].view()));
      return number ? Value::of_real(*number) : null_value;
    }
    default: stop_on_bug("each operation on text has its case");
  }
}

}  // namespace tabard
