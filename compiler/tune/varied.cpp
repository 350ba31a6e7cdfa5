#include "tune/varied.h"

#include <fmt/format.h>

#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

// `attacks[].level` is `attacks.level`.
Result<Varied> find_one(const std::string& name, const Schema& schema) {
  const std::string path = replace_all(replace_all(name, "[]", ""), "[*]", "");
  const std::vector<std::string_view> parts = split(path, ".");
  if (parts.size() < 2 || contains(path, "["))
    return Failure{fmt::format("`--vary` takes `TABLE.FIELD`, not {}; `--key` picks a record", quote(name))};
  Varied varied{.table = find_named(schema.tables, parts[0])};
  const Shape* shape = varied.table != nullptr ? varied.table->shape : nullptr;
  for (const Shape* type : schema.nested_types) {
    if (shape == nullptr && type->name == parts[0]) shape = type;
  }
  if (shape == nullptr)
    return Failure{fmt::format("there is no table {}; {}", quote(parts[0]),
                               suggest_or_list(parts[0], names_of(schema.tables)).text)};

  for (const std::string_view part : std::span(parts).subspan(1)) {
    if (varied.field != nullptr) {
      const Type& held = varied.field->type->innermost();
      if (held.is(TypeKind::reference))
        return Failure{fmt::format("{} refers to another record; to vary that, write `--vary {}.{}`",
                                   quote(varied.field->name), held.shape->name, part)};
      if (!held.is_nested_record())
        return Failure{
            fmt::format("{} is {}, which has no fields", quote(varied.field->name), quote(varied.field->type->name()))};
      shape = held.shape;
    }
    varied.field = shape->find(part);
    if (varied.field == nullptr)
      return Failure{fmt::format("{} has no field {}; {}", quote(shape->name), quote(part),
                                 suggest_or_list(part, shape->field_names()).text)};
    if (varied.field->is_computed())
      return Failure{fmt::format("{} is computed, so it cannot be varied; vary what it is computed from: {}",
                                 quote(part), quote(on_one_line(varied.field->formula->text)))};
  }
  const Field& field = *varied.field;
  if (schema.is_key(field)) return Failure{quote(field.name) + " is a key, so it cannot be varied"};
  const Type& held = field.type->innermost();
  if (!held.is_number() && !held.is(TypeKind::dice))
    return Failure{
        fmt::format("{} is {}, and only numbers and dice can be varied", quote(field.name), quote(field.type->name()))};
  return varied;
}

}  // namespace

Result<std::vector<Varied>> find_varied(const std::vector<std::string>& names, const Schema& schema) {
  std::vector<Varied> all;
  for (const std::string& name : names) {
    const Result<Varied> one = find_one(name, schema);
    if (!one) return one.failure();
    all.push_back(*one);
  }
  if (!names.empty()) return all;
  // A project may have made a key of one that its pack marks.
  for (const Field* field : schema.fields) {
    if (field->is_tunable && !schema.is_key(*field)) all.push_back({field});
  }
  if (all.empty()) return Failure{"no field is marked `tune: true`; mark some, or name them with `--vary TABLE.FIELD`"};
  return all;
}

}  // namespace tabard
