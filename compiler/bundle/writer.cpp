#include "bundle/writer.h"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "base/limits.h"
#include "base/parallel.h"
#include "bundle/encoding.h"
#include "tabard/checksum.h"

namespace tabard {
namespace {

namespace format = runtime::format;

template <std::size_t width = 4>
void put(std::string& bytes, std::uint64_t number) {
  for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(number >> (8 * i));
}

// Fills in its size and checksum.
std::optional<Failure> read_asset(PackedBundle::Asset& asset, const FileSystem& files, const BlockSink& sink) {
  const std::optional<Failure> failure = files.read_blocks(asset.path, [&](std::string_view block) {
    asset.size += block.size();
    asset.checksum = static_cast<std::uint32_t>(
        crc32(asset.checksum, reinterpret_cast<const Bytef*>(block.data()), static_cast<uInt>(block.size())));
    sink(block);
  });
  if (failure) return Failure{fmt::format("cannot read {}: {}", asset.path, failure->message)};
  return std::nullopt;
}

class Writer {
 public:
  Writer(BundleValues values, unsigned jobs) : values_(std::move(values)) {
    std::vector<Index> indexes(values_.shapes.size());
    std::vector<EncodedColumn> columns(values_.columns.size());
    std::vector<Index> unique(columns.size());
    parallel_for(indexes.size() + columns.size(), jobs, [&](std::size_t i, unsigned /*worker*/) {
      if (i < indexes.size()) {
        indexes[i] = make_index(values_.shapes[i], values_);
      } else {
        ColumnValues& column = values_.columns[i - indexes.size()];
        unique[i - indexes.size()] = make_unique_index(column, values_);
        columns[i - indexes.size()] = encode(column);
      }
    });
    for (const Enumeration* enumeration : values_.visible.enumerations) add_enumeration(*enumeration);
    for (std::size_t i = 0; i < indexes.size(); ++i) add_shape(values_.shapes[i], indexes[i]);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (values_.columns[i].field->is_variant()) {
        add_variant(values_.columns[i]);
        continue;
      }
      if (unique[i].slots > 0) {
        for (const std::size_t number :
             std::initializer_list<std::size_t>{i, unique[i].slots, add_data(unique[i].bytes), unique[i].bits})
          put(unique_, number);
      }
      const EncodedColumn& encoded = columns[i];
      add_column(
          values_.columns[i], encoded,
          {encoded.presence.empty() ? format::none : add_data(encoded.presence), add_data(encoded.packed.cells)});
      if (values_.columns[i].type->is_collection()) rows_ += columns[values_.columns[i].child].rows;
    }
    // Eight bytes for the last load, and a bit for each row, which readers insist on.
    data_.resize(std::max(data_.size() + 8, rows_ / 8 + 1));
    values_.columns.clear();
    values_.text.close();
  }

  // Files of one size, checksum and hash are taken to be the same.
  std::optional<Failure> embed_assets(const FileSystem& files) {
    std::map<std::tuple<std::uint64_t, std::uint32_t, std::uint64_t>, std::uint64_t> offsets;
    for (const std::string& path : values_.asset_files) {
      if (files.status(path).size > limits::file_bytes) return Failure{path + " is past the limit of 1 GiB"};
      PackedBundle::Asset asset{path};
      std::uint64_t hash = 0;
      const std::optional<Failure> failure =
          read_asset(asset, files, [&](std::string_view block) { hash = hash_text(block, hash); });
      if (failure) return failure;
      const auto [entry, is_new] = offsets.try_emplace({asset.size, asset.checksum, hash}, blob_size_);
      put(assets_, entry->second);
      put(assets_, asset.size);
      if (!is_new) continue;
      blob_size_ += asset.size;
      blob_.push_back(std::move(asset));
      if (blob_size_ >= format::none) break;
    }
    return std::nullopt;
  }

  Result<PackedBundle> finish(bool compresses) {
    std::vector<std::pair<std::string_view, std::string_view>> sections{{"ENUM", enumerations_},
                                                                        {"MEMB", members_},
                                                                        {"SHAP", shapes_},
                                                                        {"KEYS", keys_},
                                                                        {"COLS", columns_},
                                                                        {"DATA", data_},
                                                                        {"TEXT", values_.text.bytes()},
                                                                        {"UNIQ", unique_},
                                                                        {"ASET", assets_}};
    std::erase_if(sections, [](const auto& section) { return section.second.empty(); });
    if (blob_size_ > 0) sections.emplace_back("BLOB", "");
    std::string directory;
    std::uint64_t size = format::header_size + sections.size() * format::section_size;
    for (const auto& [tag, bytes] : sections) {
      directory += tag;
      put(directory, size);
      const std::uint64_t own_size = tag == "BLOB" ? blob_size_ : bytes.size();
      put(directory, own_size);
      size += own_size;
    }
    if (size >= format::none) return Failure{"the bundle is past the limit of 4 GiB"};
    std::string bundle(format::magic);
    put(bundle, 0);
    put<2>(bundle, format::major_version);
    put<2>(bundle, format::minor_version);
    put(bundle, 0);
    put(bundle, sections.size());
    put<8>(bundle, size);
    bundle += directory;
    for (const auto& [tag, bytes] : sections) {
      // The text is most of a bundle, so the rest is put around it where it lies.
      if (tag == "TEXT") {
        bundle = std::move(values_.text.take_bytes().insert(0, bundle));
      } else {
        bundle += bytes;
      }
    }
    uLong sum = format::checksum(reinterpret_cast<const format::Byte*>(bundle.data()) + format::checked_from,
                                 bundle.size() - format::checked_from);
    for (const PackedBundle::Asset& asset : blob_)
      sum = crc32_combine(sum, asset.checksum, static_cast<z_off_t>(asset.size));
    std::string checksum;
    put(checksum, sum);
    bundle.replace(format::magic.size(), checksum.size(), checksum);
    return PackedBundle{std::move(bundle), blob_, compresses};
  }

 private:
  // Offsets in the data.
  struct Places {
    std::size_t presence, cells;
  };
  // What the variants of one shape share. Those that no record has share their presence bits too.
  struct SharedCells {
    const Shape* holder = nullptr;
    EncodedColumn encoded;
    std::size_t cells = 0;
    std::optional<std::size_t> no_presence;
  };

  static std::uint32_t flags_of(const Shape& shape) {
    if (shape.variant != nullptr) return format::shape_is_variant;
    if (shape.table == nullptr) return shape.is_either ? format::shape_is_either : 0;
    return format::shape_is_table | (shape.table->ignore_case.keys ? format::shape_ignores_case : 0);
  }

  void put_name(std::string& bytes, std::string_view name) { put<8>(bytes, std::rotl(values_.text.add(name), 32)); }

  std::size_t add_data(const std::string& bytes) {
    data_ += bytes;
    return data_.size() - bytes.size();
  }

  void add_enumeration(const Enumeration& enumeration) {
    put_name(enumerations_, enumeration.name);
    put(enumerations_, enumeration.is_flags ? 1 : 0);
    put(enumerations_, members_.size() / format::member_size);
    put(enumerations_, enumeration.members.size());
    for (const Enumeration::Member& member : enumeration.members) {
      put_name(members_, member.name);
      put<8>(members_, static_cast<std::uint64_t>(member.value));
    }
  }

  void add_shape(const ShapeValues& shape, const Index& index) {
    const Table* table = shape.shape->table;
    const std::vector<const Field*> key = table != nullptr ? table->key : std::vector<const Field*>();
    put_name(shapes_, shape.shape->name);
    put(shapes_, flags_of(*shape.shape));
    for (const std::size_t number : std::initializer_list<std::size_t>{
             shape.records.size(), shape.first_column, shape.fields.size(), keys_.size() / 4, key.size(), index.slots,
             add_data(index.bytes), index.bits}) {
      put(shapes_, number);
    }
    for (const Field* field : key) put(keys_, shape.position_of(field));
    rows_ += shape.records.size();
  }

  // A shape's variants come one after the other.
  void add_variant(const ColumnValues& column) {
    if (shared_.holder != column.field->owner) {
      const ShapeValues& holder = *std::ranges::find(values_.shapes, column.field->owner, &ShapeValues::shape);
      shared_ = {holder.shape,
                 {.rows = static_cast<std::uint32_t>(holder.records.size()), .packed = pack_variant_rows(holder)}};
      shared_.cells = add_data(shared_.encoded.packed.cells);
    }
    const bool is_unused = column.present.empty();
    if (is_unused && !shared_.no_presence) shared_.no_presence = add_data(pack_presence(column, shared_.encoded.rows));
    const std::size_t presence =
        is_unused ? *shared_.no_presence : add_data(pack_presence(column, shared_.encoded.rows));
    add_column(column, shared_.encoded, {presence, shared_.cells});
  }

  void add_column(const ColumnValues& column, const EncodedColumn& encoded, Places places) {
    const PackedColumn& packed = encoded.packed;
    const Field* target_field = column.type->target;
    put_name(columns_, column.name);
    put<1>(columns_, static_cast<std::uint8_t>(column.kind));
    put<1>(columns_, column.type->optional ? 1 : 0);
    put<1>(columns_, encoded.parameter);
    put<1>(columns_, packed.cell_bits);
    put(columns_, packed.dictionary_bits);
    for (const std::size_t number : std::initializer_list<std::size_t>{
             encoded.rows, column.target, column.child, places.presence, places.cells, add_data(packed.dictionary),
             packed.dictionary_size,
             target_field != nullptr ? values_.shapes[column.target].position_of(target_field) : format::none}) {
      put(columns_, number);
    }
    put<8>(columns_, packed.lowest);
    put<8>(columns_, packed.highest);
  }

  BundleValues values_;
  std::string enumerations_, members_, shapes_, keys_, columns_, data_, unique_, assets_;
  std::vector<PackedBundle::Asset> blob_;
  std::uint64_t blob_size_ = 0;
  std::size_t rows_ = 0;
  SharedCells shared_;
};

std::optional<Failure> write_plain(const PackedBundle& bundle, const FileSystem& files, const BlockSink& sink) {
  sink(bundle.head);
  for (const PackedBundle::Asset& asset : bundle.assets) {
    PackedBundle::Asset again{asset.path};
    if (std::optional<Failure> failure = read_asset(again, files, sink)) return failure;
    if (again.size != asset.size || again.checksum != asset.checksum)
      return Failure{asset.path + " changed while the bundle was built"};
  }
  return std::nullopt;
}

std::optional<Failure> write_compressed(const PackedBundle& bundle, const FileSystem& files, const BlockSink& sink) {
  constexpr int level = 12;
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  std::uint64_t size = bundle.head.size();
  for (const PackedBundle::Asset& asset : bundle.assets) size += asset.size;
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), size);
  std::string block(ZSTD_CStreamOutSize(), '\0');
  std::size_t left = 0;
  const auto push = [&](std::string_view bytes, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    for (bool is_done = ZSTD_isError(left) != 0; !is_done;) {
      ZSTD_outBuffer output{block.data(), block.size(), 0};
      left = ZSTD_compressStream2(context.get(), &output, &input, directive);
      sink({block.data(), output.pos});
      is_done = ZSTD_isError(left) != 0 || (directive == ZSTD_e_end ? left == 0 : input.pos == input.size);
    }
  };
  if (auto failure = write_plain(bundle, files, [&](std::string_view bytes) { push(bytes, ZSTD_e_continue); }))
    return failure;
  push({}, ZSTD_e_end);
  if (ZSTD_isError(left) != 0) return Failure{std::string("cannot compress the bundle: ") + ZSTD_getErrorName(left)};
  return std::nullopt;
}

}  // namespace

std::optional<Failure> PackedBundle::write(const FileSystem& files, const BlockSink& sink) const {
  return compresses ? write_compressed(*this, files, sink) : write_plain(*this, files, sink);
}

Result<PackedBundle> pack_bundle(const Database& database, const BundleOptions& options, const FileSystem& files) {
  Writer writer(gather_columns(database, options.audience, options.embeds_assets, options.jobs), options.jobs);
  if (std::optional<Failure> failure = writer.embed_assets(files)) return *failure;
  return writer.finish(options.compresses);
}

}  // namespace tabard
