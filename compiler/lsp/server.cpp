// The thread that reads the editor's messages. It keeps its own copy of the open texts, so as to complete in them
// while the worker is busy.
#include "lsp/server.h"

#include <cstdlib>
#include <new>

#include "base/numbers.h"
#include "base/platform.h"
#include "base/text.h"
#include "lsp/methods.h"
#include "lsp/uri.h"
#include "lsp/worker.h"

namespace tabard {
namespace {

using Kind = Datum::Kind;

// A script that sends all its messages at once gets its answers, and an editor that closes does not wait for a slow
// rule.
constexpr std::chrono::seconds patience_at_end{3};

class Reader {
 public:
  Reader(const FileSystem& disk, Channel& channel, Mailbox& mailbox)
      : disk_(disk), channel_(channel), mailbox_(mailbox) {}

  bool run() {
    while (!has_exited_) {
      const std::optional<Result<std::string>> body = channel_.receive();
      if (!body) break;
      if (std::optional<Datum> message = *body ? parse_foreign_datum(**body) : std::nullopt) {
        take(*message);
      } else {
        channel_.refuse({}, ErrorCode::parse_error,
                        *body ? "the message is not JSON in UTF-8" : body->failure().message);
      }
    }
    stop_worker(has_exited_ ? std::chrono::seconds(0) : patience_at_end);
    return stage_ == Stage::shut_down;
  }

 private:
  enum class Stage : std::uint8_t { starting, serving, shut_down };

  void stop_worker(std::chrono::seconds patience) {
    for (const Query& query : mailbox_.close(patience))
      channel_.refuse(query.id, ErrorCode::request_cancelled, "the server is shut down");
  }

  void take(const Datum& message) {
    const Datum* id = message.find("id");
    const Datum& method = part_at(message, {"method"});
    if (id != nullptr && (message.find("result") != nullptr || message.find("error") != nullptr)) return;
    if (method.kind != Kind::text || (id != nullptr && id->kind != Kind::text && id->kind != Kind::number)) {
      channel_.refuse(part_at(message, {"id"}), ErrorCode::invalid_request,
                      "a message is an object with a `method`, and its `id` is a number or text");
    } else if (id != nullptr) {
      take_request(*id, method.text, part_at(message, {"params"}));
    } else if (method.text == "exit") {
      has_exited_ = true;
    } else if (stage_ == Stage::serving) {
      take_notification(method.text, part_at(message, {"params"}));
    }
  }

  void take_request(const Datum& id, const std::string& name, const Datum& params) {
    const Method* method = find_method(name);
    if (stage_ == Stage::starting && name == "initialize") {
      initialize(id, params);
    } else if (stage_ == Stage::starting) {
      channel_.refuse(id, ErrorCode::not_initialized, "`initialize` must come first");
    } else if (stage_ == Stage::shut_down || name == "initialize") {
      channel_.refuse(id, ErrorCode::invalid_request,
                      stage_ == Stage::shut_down ? "the server is shut down" : "the server is running");
    } else if (name == "shutdown") {
      stage_ = Stage::shut_down;
      stop_worker(patience_at_end);
      channel_.answer(id, [](JsonWriter& json) { json.null(); });
    } else if (name == "textDocument/completion") {
      if (has_params(id, params, {name, Method::Subject::place})) answer_completion(id, params);
    } else if (method == nullptr) {
      channel_.refuse(id, ErrorCode::method_not_found, "there is no method " + quote(name));
    } else if (has_params(id, params, *method)) {
      mailbox_.post(Query{id, method, params});
    }
  }

  // Refuses the request if not.
  bool has_params(const Datum& id, const Datum& params, const Method& method) {
    std::string_view missing;
    if (!method.text_param.empty() && part_at(params, {method.text_param}).kind != Kind::text)
      missing = method.text_param;
    if (method.subject == Method::Subject::place && !read_place(part_at(params, {"position"}))) missing = "position";
    if (method.subject == Method::Subject::stretch && !read_span(part_at(params, {"range"}))) missing = "range";
    if (method.subject != Method::Subject::all && part_at(params, {"textDocument", "uri"}).kind != Kind::text)
      missing = "textDocument";
    if (!missing.empty()) channel_.refuse(id, ErrorCode::invalid_params, quote(missing) + " is missing or malformed");
    return missing.empty();
  }

  void initialize(const Datum& id, const Datum& params) {
    stage_ = Stage::serving;
    abilities_ = read_abilities(part_at(params, {"capabilities"}));
    channel_.answer(id, [](JsonWriter& json) {
      write_capabilities(json.open_object().key("capabilities"));
      json.key("serverInfo")
          .open_object()
          .key("name")
          .text("tabard")
          .key("version")
          .text(TABARD_VERSION)
          .close()
          .close();
    });
    mailbox_.post(abilities_);
    post_folder(Event::Kind::add_folder, part_at(params, {"rootUri"}));
    for (const Datum& folder : part_at(params, {"workspaceFolders"}).parts)
      post_folder(Event::Kind::add_folder, part_at(folder, {"uri"}));
  }

  void post_folder(Event::Kind kind, const Datum& uri) {
    if (const std::optional<std::string> path = path_of_uri(uri.text)) mailbox_.post(Event{kind, *path});
  }

  void answer_completion(const Datum& id, const Datum& params) {
    const auto open = texts_.find(path_of_uri(part_at(params, {"textDocument", "uri"}).text).value_or(""));
    if (open == texts_.end()) return channel_.answer(id, [](JsonWriter& json) { json.null(); });
    const std::string& text = open->second;
    const TextPlace place = read_place(part_at(params, {"position"})).value_or(TextPlace());
    const std::optional<std::size_t> caret = offset_at(text, place);
    if (!caret) return channel_.refuse(id, ErrorCode::invalid_params, "the position lies past the last line");

    const std::shared_ptr<const Vocabulary> vocabulary = mailbox_.vocabulary_for(open->first);
    Offers offers = vocabulary != nullptr ? complete(*vocabulary, disk_, open->first, text, *caret) : Offers();
    // Its project may still be loading, so the editor is to ask again.
    offers.is_cut = offers.is_cut || vocabulary == nullptr;
    channel_.answer(id, [&](JsonWriter& json) { write_offers(json, offers, text, place.line, abilities_); });
  }

  void take_notification(const std::string& name, const Datum& params) {
    if (name == "$/cancelRequest") {
      const Datum& id = part_at(params, {"id"});
      if (mailbox_.withdraw(id)) channel_.refuse(id, ErrorCode::request_cancelled, "the request was cancelled");
    } else if (name == "workspace/didChangeWatchedFiles") {
      mailbox_.post(Event{Event::Kind::disk_changed});
    } else if (name == "workspace/didChangeWorkspaceFolders") {
      for (const Datum& folder : part_at(params, {"event", "removed"}).parts)
        post_folder(Event::Kind::remove_folder, part_at(folder, {"uri"}));
      for (const Datum& folder : part_at(params, {"event", "added"}).parts)
        post_folder(Event::Kind::add_folder, part_at(folder, {"uri"}));
    } else if (name.starts_with("textDocument/did")) {
      if (const std::optional<Failure> failure = take_news_of_text(name, params)) log(name + ": " + failure->message);
    }
  }

  // A notification can have no answer.
  void log(const std::string& message) {
    constexpr int error = 1;
    channel_.notify("window/logMessage", [&](JsonWriter& json) {
      json.open_object().key("type").integer(error).key("message").text(message).close();
    });
  }

  std::optional<Failure> take_news_of_text(const std::string& name, const Datum& params) {
    const Datum& document = part_at(params, {"textDocument"});
    const Datum& uri = part_at(document, {"uri"});
    if (uri.kind != Kind::text) return Failure{"`textDocument` is missing or malformed"};
    // A text that has never been saved lies in no project.
    const std::optional<std::string> path = path_of_uri(uri.text);
    if (!path) return std::nullopt;

    Event event{Event::Kind::save, *path, uri.text, parse_integer(part_at(document, {"version"}).text).value_or(0)};
    if (name == "textDocument/didOpen") {
      const Datum& text = part_at(document, {"text"});
      if (text.kind != Kind::text) return Failure{"`text` is missing"};
      event.kind = Event::Kind::open;
      event.splices.push_back({0, 0, texts_[*path] = text.text});
    } else if (!texts_.contains(*path)) {
      return Failure{quote(uri.text) + " is not open"};
    } else if (name == "textDocument/didChange") {
      const std::vector<Datum>& changes = part_at(params, {"contentChanges"}).parts;
      if (!std::ranges::all_of(changes, is_change)) return Failure{"one of `contentChanges` is malformed"};
      event.kind = Event::Kind::edit;
      for (const Datum& change : changes) event.splices.push_back(make_change(change, texts_[*path]));
    } else if (name == "textDocument/didClose") {
      event.kind = Event::Kind::close;
      texts_.erase(*path);
    }
    mailbox_.post(std::move(event));
    return std::nullopt;
  }

  static bool is_change(const Datum& change) {
    const Datum& range = part_at(change, {"range"});
    return part_at(change, {"text"}).kind == Kind::text && (range.kind == Kind::null || read_span(range));
  }

  static Splice make_change(const Datum& change, std::string& text) {
    Splice splice{0, text.size(), part_at(change, {"text"}).text};
    if (const std::optional<TextSpan> span = read_span(part_at(change, {"range"})))
      std::tie(splice.begin, splice.end) = offsets_of(text, *span);
    text.replace(splice.begin, splice.end - splice.begin, splice.text);
    return splice;
  }

  const FileSystem& disk_;
  Channel& channel_;
  Mailbox& mailbox_;
  Stage stage_ = Stage::starting;
  bool has_exited_ = false;
  Abilities abilities_;
  // By path.
  std::map<std::string, std::string> texts_;
};

}  // namespace

bool serve(FileSystem& disk, Channel& channel) {
  Mailbox mailbox;
  bool was_shut_down = false;
  run_on_threads(2, [&](unsigned thread) {
    try {
      if (thread == 0) {
        was_shut_down = Reader(disk, channel, mailbox).run();
      } else {
        Worker(disk, channel, mailbox).run();
      }
    } catch (const std::bad_alloc&) {
      // The other thread would wait for this one for ever. An editor starts a server again.
      std::fputs("error: out of memory\n", stderr);
      std::_Exit(2);
    }
  });
  return was_shut_down;
}

}  // namespace tabard
