// What each audience may see of a schema.
#pragma once

#include "schema/schema.h"

namespace tabard {

// The name of a field, in the nested records that `type` holds, which not every audience sees; or nothing.
std::string_view restricted_part(const Type& type);

// What an audience's bundle and code hold, in the schema's order. With no audiences, `audience` is empty.
struct Visible {
  std::vector<const Shape*> shapes;
  std::vector<const Enumeration*> enumerations;
};
Visible visible_to(const Schema& schema, const std::string& audience);

}  // namespace tabard
