#include "schema/audiences.h"

#include <set>

#include "base/text.h"

namespace tabard {

Visible visible_to(const Schema& schema, const std::string& audience) {
  std::set<const void*> reached;
  std::vector<const Shape*> pending;
  for (const Table& table : schema.tables) {
    if (is_visible(table.only, audience) && reached.insert(table.shape).second) pending.push_back(table.shape);
  }
  while (!pending.empty()) {
    const Shape* shape = pending.back();
    pending.pop_back();
    for (const Field* field : shape->all_fields()) {
      if (!field->is_bundled(audience)) continue;
      for_each_part(field->type, [&](const Type& type) {
        reached.insert(type.enumeration);
        const bool is_pooled = type.is_nested_record() || type.is(TypeKind::either);
        if (is_pooled && reached.insert(type.shape).second) pending.push_back(type.shape);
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

}  // namespace tabard
