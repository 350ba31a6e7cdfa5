// A zip archive in memory, through minizip. It never inflates more than the limit on a file's size in all.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tabard {

class ZipArchive {
 public:
  explicit ZipArchive(std::string_view bytes);
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;
  ~ZipArchive();

  bool is_open() const { return handle_ != nullptr; }
  bool has(const std::string& name);
  Result<std::string> read(const std::string& name);
  // The archive with other bytes in these parts. The rest are copied without being inflated.
  Result<std::string> copy_with(const std::map<std::string, std::string>& parts);
  bool is_too_large() const { return is_too_large_; }

  // What minizip reads from.
  struct Stream {
    std::string_view bytes;
    std::uint64_t at = 0;
  };

 private:
  Stream stream_;
  void* handle_ = nullptr;
  std::uint64_t inflated_ = 0;
  bool is_too_large_ = false;
};

}  // namespace tabard
