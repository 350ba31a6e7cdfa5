#include "lsp/channel.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

void write_id(JsonWriter& json, const Datum& id) {
  json.key("id");
  if (id.kind == Datum::Kind::text) {
    json.text(id.text);
  } else if (const auto number = id.kind == Datum::Kind::number ? parse_integer(id.text) : std::nullopt) {
    json.integer(*number);
  } else {
    json.null();
  }
}

}  // namespace

// Of a very long one, only the end.
std::optional<std::string> Channel::receive_line() {
  constexpr std::size_t longest = 4096;
  std::string line;
  for (char c = 0; c != '\n'; line += ascii_lower(c)) {
    if (!in_ || in_({&c, 1}) == 0) return std::nullopt;
    if (line.size() == longest * 2) line.erase(0, longest);
  }
  return line;
}

std::optional<Result<std::string>> Channel::receive() {
  constexpr std::string_view field = "content-length:";
  std::int64_t length = -1;
  for (bool has_header = false;;) {
    const std::optional<std::string> line = receive_line();
    if (!line) return std::nullopt;
    if (trim(*line).empty() && has_header) break;
    has_header = has_header || !trim(*line).empty();
    // What is left of a message whose length was wrong stands before it.
    if (const std::size_t at = line->rfind(field); at != npos)
      length = parse_integer(trim(std::string_view(*line).substr(at + field.size()))).value_or(-1);
  }
  if (length < 0 || static_cast<std::size_t>(length) > limits::file_bytes)
    return Failure{"the header has no `Content-Length` from 0 to 1 GiB"};

  // A length that is false must not claim its memory.
  constexpr std::size_t step = std::size_t{1} << 20;
  std::string body;
  while (body.size() < static_cast<std::size_t>(length)) {
    const std::size_t have = body.size();
    body.resize(std::min(have + step, static_cast<std::size_t>(length)));
    if (in_(std::span(body).subspan(have)) < body.size() - have) return std::nullopt;
  }
  return body;
}

void Channel::send(const JsonValue& members) {
  JsonWriter json(0);
  members(json.open_object().key("jsonrpc").text("2.0"));
  const std::string body = json.close().finish();
  const std::lock_guard lock(mutex_);
  out_(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
}

void Channel::answer(const Datum& id, const JsonValue& result) {
  send([&](JsonWriter& json) {
    write_id(json, id);
    result(json.key("result"));
  });
}

void Channel::refuse(const Datum& id, ErrorCode code, const std::string& message) {
  send([&](JsonWriter& json) {
    write_id(json, id);
    json.key("error")
        .open_object()
        .key("code")
        .integer(static_cast<std::int64_t>(code))
        .key("message")
        .text(message)
        .close();
  });
}

void Channel::notify(std::string_view method, const JsonValue& params) {
  send([&](JsonWriter& json) { params(json.key("method").text(method).key("params")); });
}

void Channel::request(std::string_view method) {
  const std::int64_t id = [&] {
    const std::lock_guard lock(mutex_);
    return ++requests_;
  }();
  send([&](JsonWriter& json) { json.key("id").integer(id).key("method").text(method); });
}

}  // namespace tabard
