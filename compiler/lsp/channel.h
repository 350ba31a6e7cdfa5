// JSON-RPC messages, each after a header that gives its length.
#pragma once

#include <functional>
#include <mutex>
#include <span>

#include "base/result.h"
#include "compare/datum.h"
#include "print/json_writer.h"

namespace tabard {

enum class ErrorCode : std::int32_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
  request_cancelled = -32800,
  content_modified = -32801,
  request_failed = -32803
};

// Writes one value.
using JsonValue = std::function<void(JsonWriter&)>;

class Channel {
 public:
  using Input = std::function<std::size_t(std::span<char>)>;
  using Output = std::function<void(std::string_view)>;

  Channel(Input in, Output out) : in_(std::move(in)), out_(std::move(out)) {}

  // The next message's body; nothing at the end of the input. After a bad header it looks for the next good one.
  std::optional<Result<std::string>> receive();

  // Any thread may call these. `id` is the request's.
  void answer(const Datum& id, const JsonValue& result);
  void refuse(const Datum& id, ErrorCode code, const std::string& message);
  void notify(std::string_view method, const JsonValue& params);
  // The answer is of no interest.
  void request(std::string_view method);

 private:
  std::optional<std::string> receive_line();
  void send(const JsonValue& members);

  Input in_;
  Output out_;
  std::mutex mutex_;
  std::int64_t requests_ = 0;
};

}  // namespace tabard
