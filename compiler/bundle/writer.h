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

// All but the embedded assets is in memory. Those are read again as it is written.
struct PackedBundle {
  struct Asset {
    std::string path;
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
  };

  std::string head;
  std::vector<Asset> assets;
  bool compresses = false;

  std::optional<Failure> write(const FileSystem& files, const BlockSink& sink) const;
};

// The database is complete.
Result<PackedBundle> pack_bundle(const Database& database, const BundleOptions& options, const FileSystem& files);

}  // namespace tabard
