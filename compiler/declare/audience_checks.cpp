#include "declare/audience_checks.h"

#include <fmt/format.h>

#include "base/text.h"
#include "schema/audiences.h"
#include "schema/reads.h"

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

// The name of something that a computed field reads, and the audience does not see; or nothing. A computed field that
// states its `only` has been judged fit for those audiences by its author, so what lies behind it counts no more.
std::string find_secret(const Field& field, const std::string& audience, const Schema& schema) {
  // Without audiences nothing is secret, and `only: []` merely keeps a field out of the bundle.
  const auto is_released = [&](const Field& other) {
    return audience.empty() || (other.only && is_visible(other.only, audience));
  };
  const Reads reads = reads_of(*field.value.root, schema, is_released);
  // In the schema's order, so that the message is the same in every run.
  for (const Field* read : schema.fields) {
    if (!reads.fields.contains(read)) continue;
    if (!is_visible(read->only, audience)) return read->name;
    const Table* table = read->owner->table;
    if (table != nullptr && !is_visible(table->only, audience)) return table->name;
  }
  for (const Table& table : schema.tables) {
    if (reads.tables.contains(&table) && !is_visible(table.only, audience)) return table.name;
  }
  return "";
}

void check_sources(const Field& field, const std::string& audience, const Schema& schema, Settings& settings) {
  const std::string secret = find_secret(field, audience, schema);
  if (secret.empty()) return;
  settings.fail(built_in::missing_key, field.position,
                fmt::format("{} is computed from {}, which not everybody sees, so it must state its own `only`",
                            quote(field.name), quote(secret)));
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
        if (field.is_computed() && !field.only) check_sources(field, audience, schema, settings);
      }
    }
  }
}

}  // namespace tabard
