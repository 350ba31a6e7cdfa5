#include "generate/model.h"

#include <algorithm>

#include "base/text.h"
#include "bundle/columns.h"
#include "load/completer.h"

namespace tabard {

CodeModel::CodeModel(const Database& database, const std::string& audience) {
  const Visible visible = visible_to(database.schema, audience);
  enumerations = visible.enumerations;
  for (const Shape* shape : visible.shapes) {
    Records records{shape, static_cast<std::uint32_t>(columns.size()), 0};
    for (const Field* one : shape->all_fields()) {
      const Field& field = *one;
      if (!field.is_bundled(audience)) continue;
      const Value fallback =
          field.is_computed()
              ? Value()
              : default_for(field, shape->table != nullptr && shape->table->missing_is_zero, database, arena);
      const bool can_be_compiled = !field.type->has_fields() && !(fallback.is_collection() && fallback.list->size > 0);
      columns.push_back({&field, field.type, kind_in_bundle(*field.type), 0,
                         can_be_compiled && fallback.is_present() ? fallback : Value()});
      ++records.column_count;
    }
    for (const Field* field : shape->table != nullptr ? shape->table->key : std::vector<const Field*>())
      records.key += field->name + ",";
    shapes.push_back(std::move(records));
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Type& type = *columns[i].type;
    const auto place_in = [](const auto& items, const auto* item) {
      return static_cast<std::uint32_t>(std::ranges::find(items, item) - items.begin());
    };
    columns[i].target = type.enumeration != nullptr ? place_in(enumerations, type.enumeration)
                        : type.shape != nullptr     ? place_in(visible.shapes, type.shape)
                        : type.is_collection()      ? static_cast<std::uint32_t>(columns.size())
                                                    : 0;
    for (const Type* part : {type.element, type.key}) {
      if (part != nullptr) columns.push_back({nullptr, part, kind_in_bundle(*part)});
    }
  }
}

std::vector<std::string> CodeModel::field_names(const Records& records) const {
  std::vector<std::string> names;
  for (const Column& column : fields_of(records)) names.push_back(column.field->name);
  return names;
}

std::string CodeModel::Records::type_name() const {
  return shape->is_either ? replace_all(shape->name, "|", " or ") : shape->name;
}

}  // namespace tabard
