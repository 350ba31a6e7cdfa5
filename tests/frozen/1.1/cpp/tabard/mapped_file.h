// A file mapped into memory, so that only what is read of it is loaded:
//
//   auto content = game::Content::open(MappedFile::open("game.tbd"), Checksum::skip);
//
// No other header includes this one, since it brings in the platform's. The file must not be changed in place while it
// is mapped; `tabard build` puts a new one in its place.
#ifndef TABARD_MAPPED_FILE_H
#define TABARD_MAPPED_FILE_H

#include <cstddef>

#include "result.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace tabard::runtime {

class MappedFile {
 public:
  MappedFile(MappedFile&& other) noexcept
      : bytes_(std::exchange(other.bytes_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    std::swap(size_, other.size_);
    return *this;
  }

  const char* data() const { return static_cast<const char*>(bytes_); }
  std::size_t size() const { return size_; }

#ifdef _WIN32
  ~MappedFile() {
    if (bytes_ != nullptr) UnmapViewOfFile(bytes_);
  }

  static Result<MappedFile> open(const std::string& path) {
    return map(CreateFileA(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr), path);
  }
  static Result<MappedFile> open(const std::wstring& path) {
    return map(CreateFileW(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr), "the file");
  }

 private:
  static constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_DELETE;

  static Result<MappedFile> map(HANDLE file, const std::string& name) {
    MappedFile mapped;
    LARGE_INTEGER size{};
    const bool is_open = file != INVALID_HANDLE_VALUE && GetFileSizeEx(file, &size) && size.HighPart == 0;
    mapped.size_ = size.LowPart;
    if (HANDLE mapping = is_open ? CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr) : nullptr) {
      mapped.bytes_ = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
      CloseHandle(mapping);
    }
    if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
    return checked(std::move(mapped), is_open, name);
  }
#else
  ~MappedFile() {
    if (bytes_ != nullptr) munmap(bytes_, size_);
  }

  static Result<MappedFile> open(const std::string& path) {
    MappedFile mapped;
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    struct stat status{};
    const bool is_open = file >= 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    mapped.size_ = static_cast<std::size_t>(status.st_size);
    void* bytes = is_open ? mmap(nullptr, mapped.size_, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    if (bytes != MAP_FAILED) mapped.bytes_ = bytes;
    if (file >= 0) close(file);
    return checked(std::move(mapped), is_open, path);
  }

 private:
#endif
  MappedFile() = default;

  // An empty file cannot be mapped, and is a truncated bundle.
  static Result<MappedFile> checked(MappedFile mapped, bool is_open, const std::string& name) {
    if (!is_open || (mapped.bytes_ == nullptr && mapped.size_ > 0))
      return Refusal{Error::unreadable, "cannot read " + name};
    return mapped;
  }

  void* bytes_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace tabard::runtime

#endif
