#include "load/scalar.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"
#include "dice/notation.h"

namespace tabard {
namespace {

Value fail(std::optional<Problem>& problem, std::string_view text, std::string_view wanted, Help help = {}) {
  problem = {&built_in::bad_value, fmt::format("is {}, which is not {}", quote(text), wanted), std::move(help)};
  return unknown_value;
}

// Leaves `text` with a decimal point, in `buffer` if that changes it. False if it could be two different numbers.
bool settle_decimal_mark(std::string_view& text, const Node& node, bool is_whole, std::string& buffer,
                         std::optional<Problem>& problem) {
  const bool has_comma = contains(text, ",");
  if (may_be_thousands(text) &&
      (is_whole || node.decimal_mark() != (has_comma ? DecimalMark::comma : DecimalMark::point))) {
    const std::string large = replace_all(replace_all(text, ",", ""), ".", "");
    const std::string small = exact_text(parse_real(replace_all(text, ",", ".")).value_or(0));
    const bool is_undecided = !is_whole && node.decimal_mark() == DecimalMark::unknown;
    problem = {
        &built_in::bad_value, fmt::format("is {}, which could mean {} or {}", quote(text), large, small),
        fmt::format(
            "write it without a thousands separator{}",
            is_undecided ? ", or name the decimal mark in the source: `decimal: \",\"` or `decimal: \".\"`" : "")};
    return false;
  }
  if (has_comma && node.decimal_mark() != DecimalMark::point) text = buffer = replace_all(text, ",", ".");
  return true;
}

std::string number_help(std::string_view text, const Node& node) {
  if (text == "-" || equal_ignoring_case(text, "n/a") || equal_ignoring_case(text, "none"))
    return fmt::format("if that means absent, make the field optional and give it `none: [\"{}\"]`", text);
  const bool is_only_marks = text.find_first_not_of("0123456789,.' +-\xC2\xA0\xE2\x80\xAF") == npos;
  if (is_only_marks && std::ranges::count(text, ',') == 1 && !contains(text, ".") && !may_be_thousands(text)) {
    return node.typed_in_sheet ? "write a decimal point, or set `decimal: \",\"` in the source"
                               : "write a decimal point";
  }
  if (is_only_marks && text.size() > 4) return "write it without thousands separators";
  if (text.ends_with('%')) return "write the number without `%`, or give the field `extract: \"(.*)%\"`";
  return !text.empty() && is_digit(text[0])
             ? "write just the number, or take it out of the text with the field's `extract`"
             : "";
}

Value read_number(std::string_view written, const Node& node, const Type& type, std::optional<Problem>& problem) {
  const bool is_whole = type.is(TypeKind::integer);
  std::string_view text = written;
  std::string buffer;
  if (node.typed_in_sheet && !settle_decimal_mark(text, node, is_whole, buffer, problem)) return unknown_value;
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  if (text.starts_with(minus_sign)) text = buffer = replace_all(text, minus_sign, "-");
  if (!is_whole) {
    const std::optional<double> real = parse_real(text);
    return real ? Value::of_real(*real) : fail(problem, written, "a number", number_help(written, node));
  }
  const WholeNumber number = parse_whole_number(text);
  if (number.status == WholeNumber::Status::fraction) return fail(problem, written, "a whole number");
  if (number.status == WholeNumber::Status::not_a_number)
    return fail(problem, written, "a whole number", number_help(written, node));
  if (number.status == WholeNumber::Status::too_large) {
    problem = {&built_in::out_of_range, fmt::format("is {}, which does not fit in 64 bits", quote(written))};
    return unknown_value;
  }
  const Value value = number.negative ? Value::of_integer(number.bits()) : Value::of_unsigned(number.bits());
  problem = check_width(value, type);
  return problem ? unknown_value : value;
}

Value read_member(std::string_view text, const Enumeration& members, std::optional<Problem>& problem) {
  if (const Enumeration::Member* member = members.find(text)) return Value::of_integer(member->value);
  const WholeNumber number = parse_whole_number(text);
  if (number.status == WholeNumber::Status::ok) {
    std::int64_t undeclared = number.bits();
    for (const Enumeration::Member* flag : members.members_in(undeclared)) undeclared &= ~flag->value;
    if (members.is_flags ? undeclared == 0 : number.fits_signed() && members.find(number.bits()) != nullptr)
      return Value::of_integer(number.bits());
  }
  const bool is_several = members.is_flags && text.find_first_of(",;| ") != npos;
  return fail(problem, text, (members.is_flags ? "a flag of " : "a member of ") + quote(members.name),
              is_several ? "to read several from one value, give the field their separator as `split`"
                         : members.suggest_or_list(text));
}

// Most numbers are a few digits that fit their type, and need none of the care above.
bool read_digits(std::string_view text, const Type& type, Value& value) {
  if (text.empty() || text.size() > 18) return false;
  std::uint64_t number = 0;
  for (const char digit : text) {
    if (!is_digit(digit)) return false;
    number = number * 10 + static_cast<std::uint64_t>(digit - '0');
  }
  value = Value::of_integer(static_cast<std::int64_t>(number));
  return number >> (type.bits - 1) <= (type.is_unsigned ? 1U : 0U);
}

}  // namespace

Value read_scalar(std::string_view text, const Node& node, const Type& type, Arena& arena,
                  std::optional<Problem>& problem) {
  if (type.is(TypeKind::string)) return Value::of_text(arena.shared_text(text));
  if (Value value; type.is(TypeKind::integer) && read_digits(text, type, value)) return value;
  if (type.is_link()) {
    // A number too large for the key's type is one more key that the table does not have.
    static const Type any_integer{TypeKind::integer};
    const Type* key = written_type(type);
    if (key == nullptr) return Value::of_text(arena.shared_text(text));
    return read_scalar(text, node, key->is(TypeKind::integer) && key->bits < 64 ? any_integer : *key, arena, problem);
  }
  text = trim_padding(text);
  switch (type.kind) {
    case TypeKind::integer:
    case TypeKind::real: return read_number(text, node, type, problem);
    case TypeKind::enumeration:
    case TypeKind::flags: return read_member(text, *type.enumeration, problem);
    case TypeKind::asset: return Value::of_text(arena.shared_text(text));
    case TypeKind::dice: {
      const Result<std::string> notation = tidy_notation(text);
      return notation ? Value::of_text(arena.text(*notation), ValueKind::dice)
                      : fail(problem, text, "dice", notation.failure().message);
    }
    case TypeKind::boolean: {
      const std::optional<bool> truth = parse_boolean(text);
      return truth ? Value::of_boolean(*truth)
                   : fail(problem, text, "true or false", "write true or false, yes or no, on or off, 1 or 0");
    }
    case TypeKind::error:
    case TypeKind::null:
    case TypeKind::coin:
    case TypeKind::string:
    case TypeKind::record:
    case TypeKind::reference:
    case TypeKind::either:
    case TypeKind::list:
    case TypeKind::map: break;
  }
  return fail(problem, text, "a list, a map or a record", "");
}

bool is_none(std::string_view text, const Field& field, const Type& type) {
  const std::optional<std::int64_t> number = type.is_text() ? std::nullopt : parse_integer(trim(text));
  return std::ranges::any_of(field.none, [&](const std::string& none) {
    return none == trim(text) || (number && parse_integer(none) == number);
  });
}

std::vector<Value> read_key(std::string_view text, const Table& table, Arena& arena) {
  const std::vector<std::string_view> texts = table.key.size() == 1 ? std::vector{text} : split(text, ",");
  if (texts.size() != table.key.size()) return {};
  std::vector<Value> parts;
  for (const Field* field : table.key) {
    const std::string_view part = texts.size() == 1 ? text : trim(texts[parts.size()]);
    std::optional<Problem> problem;
    parts.push_back(part.empty() && field->type->optional ? null_value
                                                          : read_scalar(part, {}, *field->type, arena, problem));
    if (problem) return {};
  }
  return parts;
}

}  // namespace tabard
