#include "schema/audiences.h"

#include <fmt/core.h>

#include <set>

#include "base/text.h"

namespace tabard {
namespace {

template <class Visit>
void for_each_part(const Type* type, Visit visit) {
  for (; type != nullptr; type = type->element) {
    visit(*type);
    if (type->key != nullptr) visit(*type->key);
  }
}

void check_references(const Field& field, const std::string& audience, Settings& settings) {
  for_each_part(field.type, [&](const Type& type) {
    if (!type.has_fields() || type.shape->table == nullptr) return;
    const bool is_table_hidden = !is_visible(type.shape->table->only, audience);
    if (!is_table_hidden && (type.target == nullptr || is_visible(type.target->only, audience))) return;
    settings
        .fail(built_in::bad_setting, field.position,
              fmt::format("{} is bundled{}, but refers to {}, which is not", quote(field.name),
                          audience.empty() ? "" : " for " + quote(audience),
                          quote(is_table_hidden ? type.shape->name : type.target->name)))
        .with_help("give both the same `only`");
  });
}

}  // namespace

Visible visible_to(const Schema& schema, const std::string& audience) {
  std::set<const void*> reached;
  std::vector<const Shape*> pending;
  for (const Table& table : schema.tables) {
    if (is_visible(table.only, audience) && reached.insert(table.shape).second) pending.push_back(table.shape);
  }
  while (!pending.empty()) {
    const Shape* shape = pending.back();
    pending.pop_back();
    for (const Field& field : shape->fields) {
      if (!field.is_bundled(audience)) continue;
      for_each_part(field.type, [&](const Type& type) {
        reached.insert(type.enumeration);
        if (type.is_nested_record() && reached.insert(type.shape).second) pending.push_back(type.shape);
      });
    }
  }
  Visible visible;
  for (const Shape& shape : schema.shapes) {
    if (reached.contains(&shape)) visible.shapes.push_back(&shape);
  }
  for (const Enumeration& enumeration : schema.enumerations) {
    if (reached.contains(&enumeration)) visible.enumerations.push_back(&enumeration);
  }
  return visible;
}

std::string_view restricted_part(const Type& type) {
  std::set<const Shape*> seen;
  for (std::vector<const Type*> pending{&type}; !pending.empty();) {
    const Type& held = pending.back()->innermost();
    pending.pop_back();
    if (!held.is_nested_record() || !seen.insert(held.shape).second) continue;
    for (const Field& field : held.shape->fields) {
      if (field.is_computed()) continue;
      if (field.only) return field.name;
      pending.push_back(field.type);
    }
  }
  return {};
}

void check_audiences(const Schema& schema, Settings& settings) {
  for (const std::string& audience : schema.audiences.empty() ? std::vector<std::string>{""} : schema.audiences) {
    for (const Shape* shape : visible_to(schema, audience).shapes) {
      for (const Field* key : shape->table != nullptr ? shape->table->key : std::vector<const Field*>()) {
        if (!is_visible(key->only, audience))
          settings.fail(built_in::bad_setting, key->position, "a key must be bundled wherever its table is");
      }
      for (const Field& field : shape->fields) {
        if (!field.is_bundled(audience)) continue;
        check_references(field, audience, settings);
        const std::string_view restricted = field.is_computed() && !field.only ? field.value.root->restricted : "";
        if (restricted.empty() || (shape->table != nullptr && restricted == shape->table->name)) continue;
        settings.fail(built_in::missing_key, field.position,
                      fmt::format("{} is computed from {}, which not everybody sees, so it must state its own `only`",
                                  quote(field.name), quote(restricted)));
      }
    }
  }
}

}  // namespace tabard
