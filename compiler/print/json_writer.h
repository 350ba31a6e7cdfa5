// Writes JSON, keeping RapidJSON's header out of ours.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace tabard {

class JsonWriter {
 public:
  // Containers down to `spread_depth` put each item on a line of its own.
  explicit JsonWriter(std::size_t spread_depth);
  ~JsonWriter();

  JsonWriter& open_object();
  JsonWriter& open_array();
  JsonWriter& close();
  JsonWriter& key(std::string_view name);
  JsonWriter& text(std::string_view value);
  JsonWriter& integer(std::int64_t value);
  JsonWriter& count(std::uint64_t value);
  JsonWriter& real(double value);
  JsonWriter& boolean(bool value);
  JsonWriter& null();
  // Leaves the key out if the text is empty.
  JsonWriter& text_if_any(std::string_view name, std::string_view value);

  // With a line end.
  std::string finish();
  // Without one. It may then write another.
  std::string take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tabard
