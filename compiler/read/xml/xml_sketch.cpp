// Sketches XML. A tag may lack its `>`, a value its quote, and an element its closing tag.
#include <algorithm>

#include "base/text.h"
#include "read/sketch.h"
#include "read/xml/xml.h"
#include "read/xml/xml_text.h"

namespace tabard {
namespace {

class XmlSketcher {
 public:
  explicit XmlSketcher(Sketch& sketch) : sketch_(sketch), text_(sketch.text()) {}

  void run() {
    while (!sketch_.is_past(at_)) {
      const std::size_t open = std::min(text_.find('<', at_), text_.size());
      take_text(open);
      const std::string_view markup = text_.substr(at_ = open);
      if (markup.starts_with("<!") || markup.starts_with("<?")) {
        at_ = std::min(end_of_markup(text_, at_), text_.size());
      } else if (markup.starts_with("</")) {
        take_closing_tag();
      } else if (!markup.empty()) {
        take_tag();
      }
    }
  }

 private:
  Node& current() { return sketch_.opened(sketch_.depth()); }
  bool is_at(char wanted) const { return at_ < text_.size() && text_[at_] == wanted; }

  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }

  std::size_t end_of_name(std::size_t from) const {
    const auto ends_it = [](char c) { return is_space(c) || c == '<' || c == '>' || c == '/' || c == '='; };
    while (from < text_.size() && !ends_it(text_[from])) ++from;
    return from;
  }

  void take_text(std::size_t end) {
    const std::string_view text = trim(text_.substr(at_, end - at_));
    if (text.empty() || sketch_.depth() == 0 || !current().text.empty()) return;
    const auto begin = static_cast<std::size_t>(text.data() - text_.data());
    current().text = text;
    current().position = sketch_.range(begin, begin + text.size());
  }

  void close_down_to(std::size_t depth) {
    while (sketch_.depth() > depth) sketch_.close(at_);
  }

  void take_closing_tag() {
    const std::size_t end = end_of_name(at_ + 2);
    const std::string_view name = text_.substr(at_ + 2, end - at_ - 2);
    std::size_t level = sketch_.depth();
    while (level > 0 && sketch_.opened(level).name != name) --level;
    if (level > 0) close_down_to(level - 1);
    at_ = end;
    skip_spaces();
    if (is_at('>')) ++at_;
  }

  // A tag that starts a line ends an element with text on its own line, and one of its name that is indented alike.
  void close_unclosed(std::string_view name) {
    if (sketch_.depth() == 0) return;
    std::size_t level = sketch_.depth();
    while (level > 0 && sketch_.opened(level).name != name) --level;
    const auto tag_of = [&](const Node& element) { return sketch_.offset(element.name_position); };
    const bool has_text = !current().text.empty();
    if ((level == 0 && !has_text) || !indentation_before(text_, at_)) return;
    if (level > 0 && indentation_before(text_, tag_of(sketch_.opened(level))) == indentation_before(text_, at_)) {
      close_down_to(level - 1);
    } else if (has_text && !indentation_before(text_, sketch_.offset(current().position))) {
      sketch_.close(at_);
    }
  }

  void take_tag() {
    const std::size_t end = end_of_name(at_ + 1);
    const std::string_view name = text_.substr(at_ + 1, end - at_ - 1);
    close_unclosed(name);
    Node& element = sketch_.open(NodeKind::element, at_);
    element.name = name;
    element.position = element.name_position = sketch_.range(at_, end);
    element.repeatable = true;
    at_ = end;
    for (skip_spaces(); at_ < text_.size() && !is_at('<') && !is_at('>') && !is_at('/'); skip_spaces())
      take_attribute();
    if (is_at('>')) {
      ++at_;
      return;
    }
    if (is_at('/')) at_ += text_.substr(at_).starts_with("/>") ? 2 : 1;
    sketch_.close(at_);
  }

  void take_attribute() {
    const std::size_t name_end = end_of_name(at_ + 1);
    sketch_.name(std::exchange(at_, name_end), name_end);
    skip_spaces();
    std::size_t begin = name_end;
    std::size_t end = name_end;
    if (is_at('=')) {
      ++at_;
      skip_spaces();
      const bool is_quoted = is_at('"') || is_at('\'');
      begin = at_ + (is_quoted ? 1 : 0);
      end = is_quoted ? closing_quote() : npos;
      at_ = end + 1;
      if (end == npos) at_ = end = end_of_unquoted(begin);
    }
    Node& attribute = sketch_.scalar(begin, end);
    attribute.text = text_.substr(begin, end - begin);
    attribute.quoted = false;
    attribute.is_attribute = true;
  }

  // npos if the quote at hand has no partner, or only that of the next value.
  std::size_t closing_quote() const {
    std::size_t end = at_ + 1;
    while (end < text_.size() && text_[end] != text_[at_] && text_[end] != '<') ++end;
    if (end == text_.size() || text_[end] == '<') return npos;
    return text_[end - 1] == '=' && end + 1 < text_.size() && is_word_character(text_[end + 1]) ? npos : end;
  }

  std::size_t end_of_unquoted(std::size_t begin) const {
    const std::size_t end = sketch_.end_of_unclosed(begin);
    return end > begin && text_.substr(end - 1).starts_with("/>") ? end - 1 : end;
  }

  Sketch& sketch_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

void sketch_xml(Sketch& sketch) { XmlSketcher(sketch).run(); }

}  // namespace tabard
