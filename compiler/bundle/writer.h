// The phase's entry: from the database to a bundle's bytes, which depend on nothing but its records and schema.
#pragma once

#include "base/file_system.h"
#include "database/database.h"

namespace tabard {

struct BundleOptions {
  // Empty where the project has no audiences.
  std::string audience;
  bool embeds_assets = false;
  bool compresses = false;
  unsigned jobs = 1;
};

// The database is complete.
Result<std::string> write_bundle(const Database& database, const BundleOptions& options, const FileSystem& files);

}  // namespace tabard
