// The tabard runtime: reads any bundle in place, by table and field name. Header-only C++17, without exceptions or
// RTTI.
//
//   auto bundle = tabard::runtime::Bundle::load("content.tbd");
//   if (!bundle) return complain(bundle.message());
//   auto hardness = bundle->table("weapons").find("axe")["material"]["hardness"].as_int();
//
// To open compressed bundles, define TABARD_USE_ZSTD for the whole program, and link zstd.
#ifndef TABARD_RUNTIME_H
#define TABARD_RUNTIME_H

#include <algorithm>
#include <fstream>
#include <memory>

#include "checksum.h"
#include "result.h"
#include "verifier.h"
#include "views.h"

#ifdef TABARD_USE_ZSTD
#include <zstd.h>
#endif

namespace tabard::runtime {

// The structure is always checked, so reading stays in bounds either way.
enum class Checksum : std::uint8_t { verify, skip };

class Bundle {
 public:
  // Reads in place, at any alignment: the bytes must outlive the bundle, unchanged.
  static Result<Bundle> open(const void* bytes, std::size_t size, Checksum checksum = Checksum::verify) {
    auto layout = std::make_unique<Layout>();
    layout->bytes = {static_cast<const char*>(bytes), size};
    return read(std::move(layout), checksum);
  }

  // Takes over a MappedFile, or a vector or string of bytes.
  template <class Owner, class = decltype(std::declval<Owner&>().data() + std::declval<Owner&>().size())>
  static Result<Bundle> open(Owner owner, Checksum checksum = Checksum::verify) {
    auto layout = std::make_unique<Layout>();
    const auto kept = std::make_shared<const Owner>(std::move(owner));
    layout->bytes = {reinterpret_cast<const char*>(kept->data()), kept->size()};
    layout->owner = kept;
    return read(std::move(layout), checksum);
  }
  template <class Owner>
  static Result<Bundle> open(Result<Owner> owner, Checksum checksum = Checksum::verify) {
    if (!owner) return owner.refusal();
    return open(std::move(*owner), checksum);
  }

  // Keeps the file's bytes itself. On Windows, a narrow `path` is in the program's code page.
  static Result<Bundle> load(const std::string& path, Checksum checksum = Checksum::verify) {
    return load_from(std::ifstream(path, std::ios::binary | std::ios::ate), path, checksum);
  }
#ifdef _WIN32
  static Result<Bundle> load(const std::wstring& path, Checksum checksum = Checksum::verify) {
    return load_from(std::ifstream(path.c_str(), std::ios::binary | std::ios::ate), "the file", checksum);
  }
#endif

  Table table(std::string_view name) const {
    for (const Shape& shape : layout_->shapes) {
      if (shape.is_table && shape.name == name) return Table(&shape);
    }
    return {};
  }

  std::vector<Table> tables() const {
    std::vector<Table> all;
    for (const Shape& shape : layout_->shapes) {
      if (shape.is_table) all.emplace_back(&shape);
    }
    return all;
  }

  const Layout& layout() const { return *layout_; }

 private:
  explicit Bundle(std::unique_ptr<Layout> layout) : layout_(std::move(layout)) {}

  static Result<Bundle> load_from(std::ifstream file, const std::string& name, Checksum checksum) {
    auto layout = std::make_unique<Layout>();
    std::vector<char>& storage = layout->storage;
    const std::streamoff size = file.tellg();
    if (size >= 0 && size < format::none) storage.resize(static_cast<std::size_t>(size));
    if (size < 0 || size >= format::none || !file.seekg(0).read(storage.data(), size))
      return Refusal{Error::unreadable, "cannot read " + name};
    layout->bytes = {storage.data(), storage.size()};
    return read(std::move(layout), checksum);
  }

  static Result<Bundle> read(std::unique_ptr<Layout> layout, Checksum checksum) {
    Refusal refusal = layout->bytes.substr(0, 4) == format::zstd_magic ? decompress(*layout) : Refusal();
    if (refusal.error == Error::none) refusal = check_header(*layout, checksum);
    if (refusal.error != Error::none) return refusal;
    if (!format::Verifier(*layout).read())
      return Refusal{Error::damaged, "the bundle is damaged: its structure is inconsistent"};
    return Bundle(std::move(layout));
  }

  static Refusal check_header(Layout& layout, Checksum checksum) {
    const std::string_view bytes = layout.bytes;
    const auto* header = reinterpret_cast<const format::Byte*>(bytes.data());
    if (bytes.substr(0, format::magic.size()) != format::magic.substr(0, bytes.size()))
      return {Error::foreign, "this is not a tabard bundle"};
    if (bytes.size() < format::header_size || bytes.size() < format::load64(header + 24))
      return {Error::truncated, "the bundle is truncated"};
    if (bytes.size() > format::load64(header + 24))
      return {Error::damaged, "the bundle is damaged: it is longer than its header says"};
    if (checksum == Checksum::verify &&
        format::checksum(header + format::checked_from, bytes.size() - format::checked_from) !=
            format::load32(header + 8)) {
      return {Error::damaged, "the bundle is damaged: its checksum is wrong"};
    }
    const std::uint32_t versions = format::load32(header + 12);
    layout.minor_version = static_cast<std::uint16_t>(versions >> 16);
    if ((versions & 0xFFFF) > format::major_version || format::load32(header + 16) != 0) {
      return {Error::newer, "the bundle is newer than this program can read"};
    }
    return (versions & 0xFFFF) == 0 ? Refusal{Error::damaged, "the bundle is damaged: its version is 0"} : Refusal();
  }

#ifdef TABARD_USE_ZSTD
  // The frame's own idea of its size is not trusted: memory grows only as bytes really come out.
  static Refusal decompress(Layout& layout) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::vector<char> plain(format::header_size);
    ZSTD_inBuffer input{layout.bytes.data(), layout.bytes.size(), 0};
    ZSTD_outBuffer output{plain.data(), plain.size(), 0};
    for (std::size_t wanted = 1; wanted != 0;) {
      if (output.pos == output.size) {
        if (std::string_view(plain.data(), format::magic.size()) != format::magic)
          return {Error::foreign, "this is not a tabard bundle"};
        const std::uint64_t stated = format::load64(reinterpret_cast<const format::Byte*>(plain.data()) + 24);
        if (stated >= format::none || output.pos > stated)
          return {Error::damaged, "the bundle is damaged: it is longer than its header says"};
        plain.resize(static_cast<std::size_t>(std::min<std::uint64_t>(stated + 1, std::uint64_t{plain.size()} * 8)));
        output = {plain.data(), plain.size(), output.pos};
      }
      wanted = ZSTD_decompressStream(context.get(), &output, &input);
      if (ZSTD_isError(wanted) != 0) return {Error::damaged, "the bundle is damaged: it cannot be decompressed"};
      if (wanted != 0 && input.pos == input.size && output.pos < output.size)
        return {Error::truncated, "the bundle is truncated"};
    }
    if (input.pos != input.size) return {Error::damaged, "the bundle is damaged: there are bytes after its end"};
    layout.storage = std::move(plain);
    layout.bytes = {layout.storage.data(), output.pos};
    return {};
  }
#else
  static Refusal decompress(Layout& /*layout*/) {
    return {Error::compressed, "the bundle is compressed, and this program was built without TABARD_USE_ZSTD"};
  }
#endif

  std::unique_ptr<Layout> layout_;
};

}  // namespace tabard::runtime

#endif
