#include "read/xlsx/zip.h"

#include <unzip.h>
#include <zip.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/text.h"

namespace tabard {
namespace {

ZipArchive::Stream& stream_of(voidpf stream) { return *static_cast<ZipArchive::Stream*>(stream); }

std::uint64_t sought(ZPOS64_T offset, int origin, std::uint64_t at, std::uint64_t size) {
  if (origin == ZLIB_FILEFUNC_SEEK_SET) return offset;
  return offset + (origin == ZLIB_FILEFUNC_SEEK_CUR ? at : size);
}

struct Output {
  std::string bytes;
  std::size_t at = 0;
};

zlib_filefunc64_def output_functions(Output& output) {
  zlib_filefunc64_def functions{};
  functions.opaque = &output;
  functions.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; };
  functions.zclose_file = functions.zerror_file = [](voidpf, voidpf) { return 0; };
  functions.ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T { return static_cast<Output*>(stream)->at; };
  functions.zwrite_file = [](voidpf, voidpf stream, const void* buffer, uLong size) {
    Output& to = *static_cast<Output*>(stream);
    to.bytes.replace(to.at, size, static_cast<const char*>(buffer), size);
    to.at += size;
    return size;
  };
  functions.zseek64_file = [](voidpf, voidpf stream, ZPOS64_T offset, int origin) -> long {
    Output& to = *static_cast<Output*>(stream);
    const std::uint64_t at = sought(offset, origin, to.at, to.bytes.size());
    if (at > to.bytes.size()) return -1;
    to.at = static_cast<std::size_t>(at);
    return 0;
  };
  return functions;
}

// Empty if the entry is damaged.
std::string current_name(unzFile archive, unz_file_info64& info) {
  if (unzGetCurrentFileInfo64(archive, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) return "";
  std::string name(info.size_filename + 1, '\0');
  unzGetCurrentFileInfo64(archive, &info, name.data(), info.size_filename + 1, nullptr, 0, nullptr, 0);
  name.pop_back();
  return name;
}

// Some programs on Windows part the folders with backslashes.
bool is_part(std::string_view part, std::string_view name) {
  return equal_ignoring_case(part, replace_all(name, "\\", "/"));
}

// Copies the part that `from` is at, with its date and attributes, so that the same edit gives the same bytes.
bool copy_part(unzFile from, zipFile to, const std::map<std::string, std::string>& parts) {
  unz_file_info64 info{};
  const std::string name = current_name(from, info);
  if (name.empty()) return false;
  const auto part = std::ranges::find_if(parts, [&](const auto& one) { return is_part(one.first, name); });
  const bool is_raw = part == parts.end();

  int method = Z_DEFLATED;
  int level = Z_DEFAULT_COMPRESSION;
  if (is_raw && unzOpenCurrentFile2(from, &method, &level, 1) != UNZ_OK) return false;
  zip_fileinfo stamp{};
  stamp.dosDate = info.dosDate;
  stamp.internal_fa = info.internal_fa;
  stamp.external_fa = info.external_fa;
  constexpr uLong name_is_utf8 = 1 << 11;
  constexpr int memory_level = 8;
  if (zipOpenNewFileInZip4_64(to, name.c_str(), &stamp, nullptr, 0, nullptr, 0, nullptr, method, level, is_raw ? 1 : 0,
                              -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY, nullptr, 0, info.version,
                              info.flag & name_is_utf8, 0) != ZIP_OK)
    return false;
  if (!is_raw) {
    return zipWriteInFileInZip(to, part->second.data(), static_cast<unsigned>(part->second.size())) == ZIP_OK &&
           zipCloseFileInZip(to) == ZIP_OK;
  }

  std::array<char, 65536> buffer{};
  int count = 0;
  while ((count = unzReadCurrentFile(from, buffer.data(), buffer.size())) > 0) {
    if (zipWriteInFileInZip(to, buffer.data(), static_cast<unsigned>(count)) != ZIP_OK) return false;
  }
  return count == 0 && unzCloseCurrentFile(from) == UNZ_OK &&
         zipCloseFileInZipRaw64(to, info.uncompressed_size, info.crc) == ZIP_OK;
}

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
    const std::uint64_t at = sought(offset, origin, from.at, from.bytes.size());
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
  // minizip-ng's own search cannot ignore letter case.
  for (int status = unzGoToFirstFile(handle_); status == UNZ_OK; status = unzGoToNextFile(handle_)) {
    unz_file_info64 info{};
    if (is_part(name, current_name(handle_, info))) return true;
  }
  return false;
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

Result<std::string> ZipArchive::copy_with(const std::map<std::string, std::string>& parts) {
  Output output;
  zlib_filefunc64_def functions = output_functions(output);
  zipFile copy = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
  if (copy == nullptr) throw std::bad_alloc();
  int status = unzGoToFirstFile(handle_);
  while (status == UNZ_OK && copy_part(handle_, copy, parts)) status = unzGoToNextFile(handle_);
  if (zipClose(copy, nullptr) != ZIP_OK || status != UNZ_END_OF_LIST_OF_FILE)
    return Failure{"a part of the workbook is damaged"};
  return std::move(output.bytes);
}

}  // namespace tabard
