#include "generate/script_schema.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "bundle/columns.h"
#include "database/value_text.h"
#include "generate/names.h"

namespace tabard {
namespace {

constexpr double most_exact = 0x1p53 - 1;

class SchemaWriter {
 public:
  SchemaWriter(const CodeModel& model, const ScriptSyntax& syntax) : model_(model), syntax_(syntax) {}

  std::string write() const {
    std::vector<std::string> shapes;
    shapes.reserve(model_.shapes.size());
    for (const CodeModel::Records& records : model_.shapes) {
      shapes.push_back(array({syntax_.string(records.shape->name), truth(records.shape->table != nullptr),
                              truth(records.may_be_missing()), syntax_.string(records.key),
                              std::to_string(records.first_column), std::to_string(records.column_count)}));
    }
    std::vector<std::string> columns;
    columns.reserve(model_.columns.size());
    for (const CodeModel::Column& column : model_.columns) columns.push_back(describe(column));
    std::vector<std::string> enumerations;
    for (const Enumeration* enumeration : model_.enumerations) {
      std::vector<std::string> names{syntax_.string(unrecognised_member(*enumeration))};
      for (const Enumeration::Member& member : enumeration->members) names.push_back(syntax_.string(member.name));
      enumerations.push_back(array(names));
    }
    return array({lines(shapes), lines(columns), lines(enumerations)});
  }

 private:
  static std::string truth(bool holds) { return holds ? "true" : "false"; }
  std::string array(const std::vector<std::string>& items) const {
    return fmt::format("{}{}{}", syntax_.open, join(items, ", "), syntax_.close);
  }
  std::string lines(const std::vector<std::string>& items) const {
    return fmt::format("{}\n  {}\n{}", syntax_.open, join(items, ",\n  "), syntax_.close);
  }

  std::string describe(const CodeModel::Column& column) const {
    const bool is_narrowed = column.type->is(TypeKind::integer) && column.type->bits == 64 && fits_double(column);
    const int narrowed_bits = column.type->is_unsigned ? 53 : 54;
    return array({syntax_.string(column.field != nullptr ? column.field->name : ""),
                  std::to_string(static_cast<int>(column.kind)), truth(column.type->optional),
                  std::to_string(is_narrowed ? narrowed_bits : column.type->bits), std::to_string(column.target),
                  truth(column.field != nullptr && finds_records(*column.field)),
                  column.fallback ? literal(*column.fallback) : array({})});
  }

  std::string scalar(const CodeModel::Literal& plain) const {
    const Value& value = plain.value;
    if (const std::optional<std::string> text = plain.text()) return syntax_.string(*text);
    if (plain.type->is(TypeKind::real)) return fmt::format("{:.17e}", value.as_real());
    const std::string digits = to_text(value, *plain.type);
    return std::abs(value.as_real()) > most_exact ? syntax_.wide(digits) : digits;
  }

  // An absent value is an empty array, and any other is the first item of one.
  std::string literal(const CodeModel::Literal& whole) const {
    if (!whole.value.is_present()) return array({});
    if (whole.type->is(TypeKind::reference))
      return array({scalar(whole.parts[0]), syntax_.string(whole.text().value_or(""))});
    std::vector<std::string> parts;
    if (whole.type->is(TypeKind::flags)) {
      for (const Enumeration::Member* member : whole.type->enumeration->members_in(whole.value.integer))
        parts.push_back(syntax_.string(member->name));
    } else if (whole.type->is_collection() || whole.type->is(TypeKind::record)) {
      for (const CodeModel::Literal& part : whole.parts) parts.push_back(literal(part));
    } else {
      return array({scalar(whole)});
    }
    return array({array(parts)});
  }

  const CodeModel& model_;
  const ScriptSyntax& syntax_;
};

}  // namespace

std::string script_schema(const CodeModel& model, const ScriptSyntax& syntax) {
  return SchemaWriter(model, syntax).write();
}

bool fits_double(const CodeModel::Column& column) {
  const auto is_near = [](const std::optional<Bound>& bound) { return bound && std::abs(bound->real) <= most_exact; };
  return column.type->bits < 64 || (column.field != nullptr && is_near(column.field->max) &&
                                    (column.type->is_unsigned || is_near(column.field->min)));
}

std::string unrecognised_member(const Enumeration& enumeration) {
  std::string word = "unrecognised";
  while (enumeration.find(word) != nullptr) word += '_';
  return word;
}

ScriptTypeNames::ScriptTypeNames(const CodeModel& model, std::set<std::string> taken) {
  for (const Enumeration* enumeration : model.enumerations) enumerations.push_back(enumeration->name);
  for (const CodeModel::Records& records : model.shapes) {
    shapes.push_back(records.type_name() + (records.shape->table != nullptr ? " record" : ""));
    if (records.shape->table != nullptr) tables.push_back(records.type_name() + " table");
  }
  for (std::vector<std::string>* names : {&enumerations, &shapes, &tables})
    *names = distinct_identifiers(*names, camel_identifier, taken);
}

std::string with_schema(std::string_view runtime_path, std::string_view marker, const std::string& schema) {
  const std::string text =
      replace_all(std::ranges::find(embedded_runtime_files(), runtime_path, &EmbeddedFile::path)->bytes, "\r", "");
  const std::size_t at = text.find(marker);
  return text.substr(0, line_start(text, at)) + schema + text.substr(line_end(text, at));
}

}  // namespace tabard
