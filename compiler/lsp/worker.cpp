#include "lsp/worker.h"

#include <algorithm>

#include "base/paths.h"
#include "lsp/methods.h"
#include "lsp/uri.h"

namespace tabard {
namespace {

using std::chrono::milliseconds;

// The disk is looked at so often, but for no more than this share of the time.
constexpr milliseconds between_looks{400};
constexpr int idle_times_a_look = 50;
// Where it takes less than this, it is also looked at before each check.
constexpr milliseconds quick_look{2};

}  // namespace

Worker::Worker(FileSystem& disk, Channel& channel, Mailbox& mailbox)
    : channel_(channel), mailbox_(mailbox), projects_(disk, mailbox.called_off()) {
  projects_.on_vocabulary = [this] { share_vocabularies(projects_.count_stale() <= 1); };
  uri_of_ = [this](const std::string& path) {
    const auto text = open_.find(path);
    return text != open_.end() ? text->second.uri : uri_of_path(path);
  };
}

void Worker::run() {
  while (true) {
    const auto patience = std::chrono::ceil<milliseconds>(next_look_ - Clock::now());
    if (std::optional<Letter> letter =
            mailbox_.take(has_news_ ? milliseconds(0) : std::max(patience, milliseconds(0)))) {
      std::visit([&](auto& one) { take(one); }, *letter);
    } else if (has_news_ && mailbox_.carry_on()) {
      load();
      if (mailbox_.is_empty()) check();
    } else if (mailbox_.is_closed() && mailbox_.is_empty()) {
      return mailbox_.note_end();
    } else if (Clock::now() >= next_look_) {
      look_at_disk();
    }
  }
}

void Worker::take(Event& event) {
  Documents& documents = projects_.documents();
  switch (event.kind) {
    case Event::Kind::open:
      documents.open(event.path, std::move(event.splices[0].text));
      open_[event.path] = {event.uri, event.version};
      break;
    case Event::Kind::edit:
      for (const Splice& splice : event.splices) documents.edit(event.path, splice);
      open_[event.path] = {event.uri, event.version};
      break;
    case Event::Kind::save:
      documents.note_saved(event.path);
      look_at_disk();
      break;
    case Event::Kind::close:
      documents.close(event.path);
      open_.erase(event.path);
      break;
    case Event::Kind::add_folder: projects_.add_folder(event.path); break;
    case Event::Kind::remove_folder: projects_.remove_folder(event.path); break;
    case Event::Kind::disk_changed: look_at_disk(); break;
  }
  has_news_ = true;
}

void Worker::look_at_disk() {
  const Clock::time_point start = Clock::now();
  has_news_ = projects_.look_at_disk() || has_news_;
  const Clock::time_point end = Clock::now();
  last_look_took_ = end - start;
  next_look_ = end + std::max<Clock::duration>(between_looks, last_look_took_ * idle_times_a_look);
}

void Worker::share_vocabularies(bool are_whole) {
  Mailbox::Vocabularies vocabularies;
  for (const auto& [path, text] : open_) {
    const OpenProject* project = projects_.project_of(path);
    vocabularies[path] = project != nullptr ? project->vocabulary() : nullptr;
  }
  mailbox_.share(std::move(vocabularies), are_whole);
}

void Worker::load() {
  if (last_look_took_ < quick_look) look_at_disk();
  projects_.load();
  share_vocabularies(true);
}

void Worker::check() {
  projects_.check();
  if (projects_.is_checked() && has_news_) publish();
}

void Worker::publish(const std::string& path, const std::vector<Diagnostic>& diagnostics) {
  channel_.notify("textDocument/publishDiagnostics", [&](JsonWriter& json) {
    json.open_object().key("uri").text(uri_of_(path));
    if (const auto text = open_.find(path); text != open_.end()) json.key("version").integer(text->second.version);
    json.key("diagnostics").open_array();
    for (const Diagnostic& diagnostic : diagnostics) write_diagnostic(json, diagnostic, uri_of_);
    json.close().close();
  });
}

// The texts that were edited come last, so that their findings tell a client that all have come.
void Worker::publish() {
  has_news_ = false;
  Diagnostics now = projects_.diagnostics();
  for (const auto& [path, diagnostics] : published_) now.try_emplace(path);
  for (const auto& [path, diagnostics] : now) {
    const auto text = open_.find(path);
    if ((text == open_.end() || text->second.is_told) && diagnostics != published_[path]) publish(path, diagnostics);
  }
  for (auto& [path, text] : open_) {
    if (!std::exchange(text.is_told, true)) publish(path, now[path]);
  }
  std::erase_if(now, [](const auto& entry) { return entry.second.empty(); });
  published_ = std::move(now);
  if (abilities_.refreshes_hints && !open_.empty()) channel_.request("workspace/inlayHint/refresh");
}

// Findings go out before the answers that follow their text, unless the rules are slow.
void Worker::take(const Query& query) {
  const bool needs_findings = query.method->need == Method::Need::findings;
  if (needs_findings) look_at_disk();
  do {
    load();
    if (needs_findings || (has_news_ && !projects_.has_slow_rules())) check();
  } while (needs_findings && !projects_.is_checked() && mailbox_.carry_on());

  if (needs_findings && !projects_.is_checked()) {
    channel_.refuse(query.id, ErrorCode::content_modified, "the text has changed");
  } else {
    answer(query);
  }
}

void Worker::answer(const Query& query) {
  const Method& method = *query.method;
  std::optional<Question> question;
  if (method.subject != Method::Subject::all) {
    const std::string path = path_of_uri(part_at(query.params, {"textDocument", "uri"}).text).value_or("");
    OpenProject* project = path.empty() ? nullptr : projects_.project_of(path);
    const std::string* text = projects_.documents().text_of(path);
    if (const SourceFile* file = text == nullptr && project != nullptr ? project->source_of(path) : nullptr)
      text = &file->text;
    if (project == nullptr || text == nullptr) return channel_.answer(query.id, [](JsonWriter& json) { json.null(); });

    question.emplace(Question{*project, path, *text});
    if (method.subject == Method::Subject::stretch) {
      std::tie(question->begin, question->end) =
          offsets_of(*text, read_span(part_at(query.params, {"range"})).value_or(TextSpan()));
    } else if (method.subject == Method::Subject::place) {
      const auto offset = offset_at(*text, read_place(part_at(query.params, {"position"})).value_or(TextPlace()));
      if (!offset) return channel_.refuse(query.id, ErrorCode::invalid_params, "the position lies past the last line");
      question->begin = question->end = *offset;
    }
  }
  const Result<JsonValue> result =
      method.answer({query.params, projects_, question ? &*question : nullptr, uri_of_, abilities_});
  if (method.need == Method::Need::findings && mailbox_.called_off()) {
    channel_.refuse(query.id, ErrorCode::content_modified, "the text has changed");
  } else if (result) {
    channel_.answer(query.id, *result);
  } else {
    channel_.refuse(query.id, ErrorCode::request_failed, result.failure().message);
  }
}

}  // namespace tabard
