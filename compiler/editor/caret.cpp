#include "editor/caret.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "editor/record_probe.h"
#include "read/record_finder.h"
#include "read/sketch.h"
#include "read/unpivot.h"

namespace tabard {
namespace {

// What may be missing around the word at the caret.
struct Mend {
  std::string_view before, after;
};
constexpr auto usual_mends = std::to_array<Mend>({{"", ""},
                                                  {"", "\""},
                                                  {"\"", "\""},
                                                  {"", " = 0"},
                                                  {"", ": 0"},
                                                  {"", "]"},
                                                  {"", "\"]"},
                                                  {"\"", "\"]"},
                                                  {"", "\" }"},
                                                  {"", " = 0 }"},
                                                  {"", "\");"},
                                                  {"", "(0);"}});
// A header is only read once it has a row.
constexpr auto mends_of_sheet = std::to_array<Mend>({{"", ""}, {"", "\""}, {"", "\n0"}});
constexpr int most_lines_blanked = 8;

class Looker {
 public:
  Looker(const FileOrder& order, const Schema& schema, std::string_view text, std::size_t caret, Caret use)
      : order_(order), schema_(schema), requests_(order.requests()), text_(text), caret_(caret), use_(use) {
    const auto is_part = [](char c) { return is_word_character(c) || !is_ascii(c); };
    for (word_begin_ = caret; word_begin_ > 0 && is_part(text[word_begin_ - 1]);) --word_begin_;
    for (word_end_ = caret; word_end_ < text.size() && is_part(text[word_end_]);) ++word_end_;
  }

  CaretView look() {
    if (order_.format->sketch != nullptr) {
      look_in_sketch();
    } else if (order_.format->is_text()) {
      look_in_mended_text();
    }
    return std::move(view_);
  }

 private:
  std::string_view mark() const { return use_ == Caret::typing ? caret_mark : ""; }

  std::string text_with(const Mend& mend) const {
    std::string text;
    text.reserve(text_.size() + mark().size() + mend.before.size() + mend.after.size());
    text.append(text_.substr(0, word_begin_))
        .append(mend.before)
        .append(text_.substr(word_begin_, caret_ - word_begin_));
    text.append(mark()).append(text_.substr(caret_, word_end_ - caret_)).append(mend.after);
    return text.append(text_.substr(word_end_));
  }

  // Back from the text with the mark and the mend.
  std::size_t own_offset(std::size_t offset, const Mend& mend) const {
    for (const auto& [at, size] :
         {std::pair(word_begin_, mend.before.size()), {caret_, mark().size()}, {word_end_, mend.after.size()}}) {
      if (offset > at) offset -= std::min(size, offset - at);
    }
    return offset;
  }

  void take_sightings(RecordProbe& probe, const Mend& mend) {
    for (Sighting& sighting : probe.take_sightings()) {
      sighting.begin = own_offset(sighting.begin, mend);
      sighting.end = own_offset(sighting.end, mend);
      if (!mend.before.empty()) sighting.quote = 0;
      view_.sightings.push_back(std::move(sighting));
    }
  }

  void look_among_unchosen(const Sketch& sketch, RecordProbe& probe) const {
    for (Request request : requests_) {
      if (request.records == nullptr || request.records->last_selectors().empty()) continue;
      const std::span<const Selector> selectors = request.records->last_selectors();
      Path any = *request.records;
      (any.whole ? *any.whole : any.steps.back()).selectors.clear();
      request.records = &any;
      const RecordSink sink{
          [&](std::size_t /*request*/, const Node& node) { probe.see_choice(node, selectors, request.match); }, [] {}};
      ReadReport report;
      RecordFinder finder({&request, 1}, order_.format->layout == Format::Layout::markup, sink, report);
      for (const Node& root : sketch.document()) finder.search(root);
    }
  }

  void look_in_sketch() {
    SourceSet sources;
    const SourceFile& file = *sources.add({order_.path, order_.format, text_with({})});
    const bool is_markup = order_.format->layout == Format::Layout::markup;
    for (const Sketch::Word word : {Sketch::Word::value, Sketch::Word::name}) {
      Sketch sketch(file, caret_, word);
      order_.format->sketch(sketch);
      RecordProbe probe(schema_, file, caret_, use_);
      const auto take = [&](std::size_t request, const Node& record) {
        const Origin origin = order_.readings[request].origin(*order_.format);
        if (probe.holds_caret(record)) {
          probe.read(record, origin);
        } else if (std::optional<std::string> key =
                       word == Sketch::Word::value ? probe.key_of(record, origin) : std::nullopt) {
          view_.keys.emplace_back(origin.table, std::move(*key));
        }
      };
      const RecordSink sink{take, [] {}};
      ReadReport report;
      RecordFinder finder(requests_, is_markup, sink, report);
      for (const Node& root : sketch.document()) finder.search(root);
      if (use_ == Caret::typing) look_among_unchosen(sketch, probe);
      if (is_markup) probe.see_elements(sketch.document(), requests_);
      take_sightings(probe, {});
      if (!sketch.has_met_either()) return;
    }
  }

  // Returns where the text is malformed, if it is.
  std::optional<std::size_t> look_in(std::string text, const Mend& mend) {
    SourceSet sources;
    const SourceFile& file = *sources.add({order_.path, order_.format, std::move(text)});
    RecordProbe probe(schema_, file, caret_ + mend.before.size(), use_);
    const auto take = [&](std::size_t request, const Node& node) {
      const Reading& reading = order_.readings[request];
      const auto read = [&](const Node& record) {
        if (probe.holds_caret(record, order_.format->is_sheet())) probe.read(record, reading.origin(*order_.format));
      };
      if (order_.format->is_sheet() && !reading.source->sheet.unpivot.empty()) {
        unpivot(node, reading.source->sheet.unpivot, read);
      } else {
        read(node);
      }
    };
    const ReadReport report = order_.format->read(file, requests_, {take, [] {}});
    take_sightings(probe, mend);
    if (!report.failed || report.findings.empty()) return std::nullopt;
    return std::min(file.offset(report.findings[0].position), file.text.size());
  }

  // Each mend is tried alone first, and then with the other lines that are at fault left out.
  void look_in_mended_text() {
    std::span<const Mend> mends = order_.format->is_sheet() ? std::span<const Mend>(mends_of_sheet) : usual_mends;
    if (use_ == Caret::pointing) mends = mends.first(1);
    std::vector<std::optional<std::size_t>> faults;
    for (const Mend& mend : mends) {
      faults.push_back(look_in(text_with(mend), mend));
      if (!view_.sightings.empty()) return;
    }
    for (std::size_t i = 0; i < mends.size(); ++i) {
      std::string text = text_with(mends[i]);
      std::optional<std::size_t> fault = faults[i];
      for (int blanked = 0; fault && blanked < most_lines_blanked; ++blanked) {
        const std::size_t begin = line_start(text, *fault);
        const std::size_t size = line_end(text, *fault) - begin;
        if (begin == line_start(text, caret_)) break;
        fault = look_in(text.replace(begin, size, size, ' '), mends[i]);
        if (!view_.sightings.empty()) return;
      }
    }
  }

  const FileOrder& order_;
  const Schema& schema_;
  std::vector<Request> requests_;
  std::string_view text_;
  std::size_t caret_, word_begin_ = 0, word_end_ = 0;
  Caret use_;
  CaretView view_;
};

}  // namespace

CaretView look_at(const FileOrder& order, const Schema& schema, std::string_view text, std::size_t caret, Caret use) {
  return Looker(order, schema, text, caret, use).look();
}

}  // namespace tabard
