#include "declare/audience_checks.h"

#include <fmt/core.h>

#include "base/text.h"
#include "schema/audiences.h"

namespace tabard {
namespace {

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
