// What each audience may see of a schema.
#pragma once

#include "schema/schema.h"

namespace tabard {

// What an audience's bundle and code hold, in the schema's order. With no audiences, `audience` is empty.
struct Visible {
  std::vector<const Shape*> shapes;
  std::vector<const Enumeration*> enumerations;
};
Visible visible_to(const Schema& schema, const std::string& audience);

}  // namespace tabard
