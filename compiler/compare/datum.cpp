#include "compare/datum.h"

#include <fmt/format.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <utility>

#include "base/invariant.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

using enum Datum::Kind;

class DatumBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, DatumBuilder> {
 public:
  explicit DatumBuilder(std::size_t most_depth = SIZE_MAX) : most_depth_(most_depth) {}

  bool Null() { return add(null, "null"); }
  bool Bool(bool truth) { return add(boolean, truth ? "true" : "false"); }
  bool RawNumber(const char* bytes, std::size_t size, bool /*copy*/) { return add(number, {bytes, size}); }
  bool String(const char* bytes, std::size_t size, bool /*copy*/) { return add(text, {bytes, size}); }
  bool Key(const char* bytes, std::size_t size, bool /*copy*/) {
    name_.assign(bytes, size);
    return true;
  }
  bool StartObject() { return open(map); }
  bool StartArray() { return open(list); }
  bool EndObject(std::size_t /*size*/) { return close(); }
  bool EndArray(std::size_t /*size*/) { return close(); }

  Datum finish() { return std::move(open_[0].parts[0]); }

 private:
  bool add(Datum::Kind kind, std::string_view written) {
    open_.back().parts.push_back({kind, std::exchange(name_, ""), std::string(written)});
    return true;
  }
  bool open(Datum::Kind kind) {
    open_.push_back({kind, std::exchange(name_, "")});
    return open_.size() <= most_depth_;
  }
  bool close() {
    Datum done = std::move(open_.back());
    open_.pop_back();
    done.parts.shrink_to_fit();
    open_.back().parts.push_back(std::move(done));
    return true;
  }

  std::size_t most_depth_;
  std::vector<Datum> open_{1};
  std::string name_;
};

std::string quoted_if_needed(const std::string& plain) {
  const bool is_clear =
      !plain.empty() && trim(plain) == plain && plain != "null" && plain.find_first_of(",[]{}\"") == npos;
  return is_clear ? plain : '"' + replace_all(plain, "\"", "\\\"") + '"';
}

}  // namespace

const Datum* Datum::find(std::string_view key) const {
  const auto found = std::ranges::find(parts, key, &Datum::name);
  return found != parts.end() ? &*found : nullptr;
}

std::optional<double> Datum::number() const { return kind == Kind::number ? parse_real(text) : std::nullopt; }

std::string Datum::shown() const {
  if (!has_parts()) return kind == Kind::text ? quoted_if_needed(text) : text;
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const Datum& part : parts)
    texts.push_back((kind == map ? quoted_if_needed(part.name) + ": " : "") + part.shown());
  return kind == map ? "{" + join(texts, ", ") + "}" : "[" + join(texts, ", ") + "]";
}

std::string Datum::identity() const {
  // A field that went from int to real has the same 2 in 2.0.
  if (kind == Kind::number && text.ends_with(".0")) return text.substr(0, text.size() - 2);
  if (!has_parts()) return kind == Kind::text ? fmt::format("{}'{}", text.size(), text) : text;
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const Datum& part : parts) texts.push_back(fmt::format("{}'{}{}", part.name.size(), part.name, part.identity()));
  if (kind == map) std::ranges::sort(texts);
  return (kind == map ? "{" : "[") + join(texts, ",") + ")";
}

Datum parse_datum(const std::string& json) {
  DatumBuilder builder;
  rapidjson::StringStream stream(json.c_str());
  constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseIterativeFlag;
  ensure(!rapidjson::Reader().Parse<flags>(stream, builder).IsError(), "the JSON that we write is well-formed");
  return builder.finish();
}

std::optional<Datum> parse_foreign_datum(const std::string& json) {
  DatumBuilder builder(limits::nesting);
  rapidjson::StringStream stream(json.c_str());
  constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseValidateEncodingFlag;
  if (rapidjson::Reader().Parse<flags>(stream, builder).IsError()) return std::nullopt;
  return builder.finish();
}

}  // namespace tabard
