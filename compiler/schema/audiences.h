// Checks that stripping an audience's fields and tables leaves nothing that refers to them or gives them away.
#pragma once

#include "schema/schema.h"
#include "schema/settings.h"

namespace tabard {

// The name of a field, in the nested records that `type` holds, which not every audience sees; or nothing.
std::string_view restricted_part(const Type& type);

void check_audiences(const Schema& schema, Settings& settings);

// What an audience's bundle and code hold, in the schema's order. With no audiences, `audience` is empty.
struct Visible {
  std::vector<const Shape*> shapes;
  std::vector<const Enumeration*> enumerations;
};
Visible visible_to(const Schema& schema, const std::string& audience);

}  // namespace tabard
