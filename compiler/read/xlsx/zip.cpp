#include "read/xlsx/zip.h"

#include <unzip.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/text.h"

namespace tabard {
namespace {

ZipArchive::Stream& stream_of(voidpf stream) { return *static_cast<ZipArchive::Stream*>(stream); }

zlib_filefunc64_def memory_functions(ZipArchive::Stream& memory) {
  zlib_filefunc64_def functions{};
  functions.opaque = &memory;
  functions.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; };
  functions.zclose_file = functions.zerror_file = [](voidpf, voidpf) { return 0; };
  functions.ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T { return stream_of(stream).at; };
  functions.zread_file = [](voidpf, voidpf stream, void* buffer, uLong size) {
    ZipArchive::Stream& from = stream_of(stream);
    const std::size_t copied = from.bytes.copy(static_cast<char*>(buffer), size, static_cast<std::size_t>(from.at));
    from.at += copied;
    return static_cast<uLong>(copied);
  };
  functions.zseek64_file = [](voidpf, voidpf stream, ZPOS64_T offset, int origin) -> long {
    ZipArchive::Stream& from = stream_of(stream);
    const std::uint64_t at = offset + (origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                       : origin == ZLIB_FILEFUNC_SEEK_CUR ? from.at
                                                                          : from.bytes.size());
    if (at > from.bytes.size()) return -1;
    from.at = at;
    return 0;
  };
  return functions;
}

}  // namespace

ZipArchive::ZipArchive(std::string_view bytes) : stream_{bytes} {
  zlib_filefunc64_def functions = memory_functions(stream_);
  handle_ = unzOpen2_64("", &functions);
}

ZipArchive::~ZipArchive() {
  if (is_open()) unzClose(handle_);
}

bool ZipArchive::has(const std::string& name) {
  constexpr int ignoring_case = 2;
  return unzLocateFile(handle_, name.c_str(), ignoring_case) == UNZ_OK;
}

Result<std::string> ZipArchive::read(const std::string& name) {
  const Failure damaged{"its part " + quote(name) + " is missing or damaged"};
  unz_file_info64 info{};
  if (!has(name) || unzGetCurrentFileInfo64(handle_, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    return damaged;
  // minizip never gives more than the size that is stated.
  is_too_large_ = info.uncompressed_size > limits::file_bytes - inflated_;
  if (is_too_large_) return Failure{"once inflated, it is past the limit of 1 GiB"};
  if (unzOpenCurrentFile(handle_) != UNZ_OK) return damaged;
  inflated_ += info.uncompressed_size;
  std::string bytes;
  std::array<char, 65536> buffer{};
  for (int count = 0; (count = unzReadCurrentFile(handle_, buffer.data(), buffer.size())) > 0;)
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  if (unzCloseCurrentFile(handle_) != UNZ_OK || bytes.size() != info.uncompressed_size) return damaged;
  return bytes;
}

}  // namespace tabard
