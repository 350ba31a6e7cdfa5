// Checks that stripping an audience's fields and tables leaves nothing that refers to them or gives them away.
#pragma once

#include "schema/schema.h"
#include "schema/settings.h"

namespace tabard {

void check_audiences(const Schema& schema, Settings& settings);

// What an audience's bundle and code hold, in the schema's order. With no audiences, `audience` is empty.
struct Visible {
  std::vector<const Shape*> shapes;
  std::vector<const Enumeration*> enumerations;
};
Visible visible_to(const Schema& schema, const std::string& audience);

}  // namespace tabard
