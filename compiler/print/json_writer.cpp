#include "print/json_writer.h"

#include <rapidjson/writer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "base/numbers.h"
#include "base/text.h"

namespace tabard {

// RapidJSON escapes the strings. The punctuation is ours, since its writers spread either everything or nothing.
struct JsonWriter::State {
  using Ch = char;
  struct Level {
    char closing;
    bool is_empty = true;
  };

  std::size_t spread_depth;
  std::string text;
  std::vector<Level> open;
  bool is_after_key = false;
  rapidjson::Writer<State> strings{*this};

  void Put(char c) { text += c; }
  void Flush() {}

  void new_line() { text.append("\n").append(open.size() * 2, ' '); }

  std::string& next() {
    if (std::exchange(is_after_key, false) || open.empty()) return text;
    const bool is_spread = open.size() <= spread_depth;
    if (!std::exchange(open.back().is_empty, false)) text += is_spread ? "," : ", ";
    if (is_spread) new_line();
    return text;
  }
};

JsonWriter::JsonWriter(std::size_t spread_depth) : state_(new State{spread_depth}) {}
JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::open_object() {
  state_->next() += '{';
  state_->open.push_back({'}'});
  return *this;
}

JsonWriter& JsonWriter::open_array() {
  state_->next() += '[';
  state_->open.push_back({']'});
  return *this;
}

JsonWriter& JsonWriter::close() {
  const State::Level level = state_->open.back();
  state_->open.pop_back();
  if (!level.is_empty && state_->open.size() < state_->spread_depth) state_->new_line();
  state_->text += level.closing;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name).state_->text += ": ";
  state_->is_after_key = true;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  static constexpr auto needs_care = [] {
    std::array<bool, 256> set{};
    for (std::size_t c = 0; c < set.size(); ++c) set[c] = c < ' ' || c >= 0x80 || c == '"' || c == '\\';
    return set;
  }();
  if (std::ranges::none_of(value, [](char c) { return needs_care[static_cast<unsigned char>(c)]; })) {
    ((state_->next() += '"') += value) += '"';
    return *this;
  }
  // A file's name need not be UTF-8.
  std::string mended;
  if (find_invalid_utf8(value) != npos) {
    for (std::size_t at = 0; at < value.size();) append_character(mended, next_character(value, at));
    value = mended;
  }
  state_->next();
  state_->strings.Reset(*state_);
  state_->strings.String(value.empty() ? "" : value.data(), static_cast<rapidjson::SizeType>(value.size()));
  return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
  state_->next() += std::to_string(value);
  return *this;
}

JsonWriter& JsonWriter::count(std::uint64_t value) {
  state_->next() += std::to_string(value);
  return *this;
}

JsonWriter& JsonWriter::real(double value) {
  if (!std::isfinite(value)) return null();
  const std::string digits = exact_text(value);
  state_->next().append(digits).append(digits.find_first_of(".e") == npos ? ".0" : "");
  return *this;
}

JsonWriter& JsonWriter::boolean(bool value) {
  state_->next() += value ? "true" : "false";
  return *this;
}

JsonWriter& JsonWriter::null() {
  state_->next() += "null";
  return *this;
}

JsonWriter& JsonWriter::text_if_any(std::string_view name, std::string_view value) {
  return value.empty() ? *this : key(name).text(value);
}

std::string JsonWriter::take() {
  std::string text = state_->text;
  state_->text.clear();
  return text;
}

std::string JsonWriter::finish() { return std::move(state_->text += '\n'); }

}  // namespace tabard
