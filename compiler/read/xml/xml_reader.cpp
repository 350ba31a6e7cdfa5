// Reads XML with pugixml, in place and with references left alone, so that every pointer is a position.
#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/limits.h"
#include "base/text.h"
#include "read/record_finder.h"
#include "read/xml/xml.h"
#include "read/xml/xml_doctype.h"
#include "read/xml/xml_text.h"

namespace tabard {
namespace {

enum class Padding : std::uint8_t { trimmed, kept };

Padding padding_for(std::string_view xml_space) { return xml_space == "preserve" ? Padding::kept : Padding::trimmed; }

class XmlReader {
 public:
  XmlReader(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink)
      : file_(file),
        piece_(piece),
        finder_(requests, true, sink, report_),
        is_outline_(!requests.empty() && requests[0].purpose == Purpose::outline) {}

  ReadReport read() {
    if (piece_.is_whole(file_)) expanded_ = ExpandedXml::of(file_, report_);
    if (report_.failed) return std::move(report_);
    report_.is_inexact = expanded_.has_value();
    if (expanded_) {
      buffer_ = expanded_->text();
    } else {
      piece_.assemble(file_, buffer_);
    }
    has_references_ = contains(buffer_, "&");
    has_returns_ = contains(buffer_, "\r");
    pugi::xml_document document;
    // In place, pugixml needs the size to count a final NUL, or it loses the last byte.
    const pugi::xml_parse_result result = document.load_buffer_inplace(
        buffer_.data(), buffer_.size() + 1, pugi::parse_cdata | pugi::parse_fragment, pugi::encoding_utf8);
    if (!result) {
      explain(result);
    } else {
      read_children(document, 0, true);
    }
    return std::move(report_);
  }

 private:
  std::size_t index_of(const char* text) const { return static_cast<std::size_t>(text - buffer_.data()); }
  std::size_t file_offset(std::size_t index) const {
    return expanded_ ? expanded_->file_offset(index) : piece_.file_offset(index);
  }
  std::size_t offset_of(const char* text) const { return file_offset(index_of(text)); }
  Position at(const char* text) const { return file_.at(offset_of(text)); }

  Range range_of(std::string_view raw) const {
    return expanded_ ? expanded_range_of(raw) : Range(file_.at(piece_.file_offset(index_of(raw.data()))), raw.size());
  }
  Range expanded_range_of(std::string_view raw) const {
    return {at(raw.data()), file_.at(expanded_->file_end(index_of(raw.data()) + raw.size()))};
  }
  // `<name`.
  Range opening_of(std::string_view name) const { return range_of({name.data() - 1, name.size() + 1}); }

  void explain(const pugi::xml_parse_result& result) {
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    // A piece that stops short of the end may only have been cut in the wrong place.
    report_.failed = true;
    if (piece_.end < file_.text.size()) return;
    const std::size_t offset = file_offset(static_cast<std::size_t>(result.offset));
    if (result.status == pugi::status_end_element_mismatch) return fail_unpaired_tag(file_, offset, report_);
    const char* error = "this is not well-formed XML";
    if (result.status == pugi::status_unrecognized_tag) error = "this `<` starts no tag; in text, write `&lt;`";
    if (result.status == pugi::status_bad_start_element) error = "this tag is malformed, or lacks its `>`";
    if (result.status == pugi::status_bad_end_element) error = "this closing tag lacks its `>`";
    if (result.status == pugi::status_bad_attribute)
      error = "an attribute is written `name=\"value\"`, with the quotes";
    fail_malformed_tag(file_, offset, error, report_);
  }

  // The text that `raw`, which lies in the buffer, stands for.
  std::string_view unescaped(std::string_view raw) { return unescaped(raw, raw.data()); }
  // For a copy of the text at `place`.
  std::string_view unescaped(std::string_view raw, const char* place) {
    if (!(has_references_ && contains(raw, "&")) && !(has_returns_ && contains(raw, "\r"))) return raw;
    scratch_.clear();
    const std::size_t bad = unescape_xml(raw, scratch_);
    if (bad != npos && !report_.failed) fail_bad_reference(file_, offset_of(place + bad), report_);
    return arena_.copy(scratch_);
  }

  // The document from a place in the buffer on, as it was before the parser cut it up.
  std::string_view written_from(const char* text) const {
    if (expanded_) return std::string_view(expanded_->text()).substr(index_of(text));
    return std::string_view(file_.text).substr(offset_of(text));
  }

  // Comments and CDATA split an element's text, which is joined again here from what is written, since the parser drops
  // the spaces between them. Padding is kept only in CDATA, or under `xml:space="preserve"`.
  void read_text(pugi::xml_node element, Padding padding, Node& node) {
    const char* start = element.name() - 1;
    const std::string_view written = written_from(start);
    std::string joined;
    std::size_t kept = 0;
    const auto add = [&](std::size_t begin, std::size_t end, std::string_view text) {
      const Range range = range_of({start + begin, end - begin});
      node.position = joined.empty() ? range : Range(node.position.begin, range.end());
      kept = joined.append(text).size();
    };
    std::size_t at = end_of_markup(written, 0);
    for (std::size_t open = written.find('<', at); open != npos; open = written.find('<', at)) {
      const std::string_view raw = written.substr(at, open - at);
      const std::string_view core = padding == Padding::kept ? raw : trim(raw);
      const std::size_t begin = core.empty() ? open : static_cast<std::size_t>(core.data() - written.data());
      if (!joined.empty()) unescape_xml(written.substr(at, begin - at), joined);
      if (!core.empty()) add(begin, begin + core.size(), unescaped(core, start + begin));
      unescape_xml(written.substr(begin + core.size(), open - begin - core.size()), joined);
      const std::string_view markup = written.substr(open);
      if (markup.starts_with("</")) break;
      at = markup.starts_with("<!") || markup.starts_with("<?") ? end_of_markup(written, open)
                                                                : end_of_element(written, open);
      if (constexpr std::string_view section = "<![CDATA["; markup.starts_with(section) && at != npos) {
        const std::size_t first = open + section.size();
        add(first, at - 3, replace_all(written.substr(first, at - 3 - first), "\r", ""));
      }
    }
    node.text = arena_.copy(std::string_view(joined).substr(0, kept));
    node.quoted = true;
  }

  bool holds_only_spaces(pugi::xml_node element) const {
    const std::string_view written = written_from(element.name() - 1);
    const std::size_t content = end_of_markup(written, 0);
    const std::size_t end = content == npos ? npos : written.find_first_not_of(" \t", content);
    return end != npos && end > content && written[content - 2] != '/' && written.substr(end).starts_with("</");
  }

  // XInclude. Where the file that it names is read anyway, the loader drops the warning by its `item`.
  Finding* note_include(pugi::xml_node element) {
    const std::string_view name = element.name();
    if (!name.ends_with(":include") || element.attribute("href").empty() || report_.failed) return nullptr;
    return &report(report_.findings, built_in::include, opening_of(name),
                   fmt::format("`<{}>` is not followed, so {} is not read here", name,
                               quote(element.attribute("href").value())))
                .with_help("write its content here, or add that file to the source's `files`");
  }

  Node* build(pugi::xml_node element, std::size_t depth, Padding padding) {
    Node* node = arena_.make<Node>();
    node->kind = NodeKind::element;
    node->repeatable = true;
    node->name = element.name();
    node->position = node->name_position = opening_of(node->name);
    if (is_outline_) node->end_position = file_.at(end_of_element(file_.text, file_.offset(node->position)));
    if (depth >= limits::nesting) {
      if (!report_.failed) report_.fail_too_deep(node->position);
      return node;
    }
    if (node->name.ends_with(":include")) note_include(element);
    ChildAppender children(*node);
    for (pugi::xml_attribute attribute = element.first_attribute(); attribute; attribute = attribute.next_attribute()) {
      Node& child = children.add(arena_.make<Node>());
      const std::string_view value = attribute.value();
      child.is_attribute = true;
      child.name = attribute.name();
      child.name_position = range_of(child.name);
      child.text = unescaped(value);
      child.position = range_of(value);
      child.end_position = advance(child.position.end(), 1);
      if (expanded_) child.is_implied = expanded_->is_default(index_of(value.data()));
      if (child.name == "xml:space") padding = padding_for(value);
    }
    std::size_t texts = 0;
    bool has_elements = false;
    for (pugi::xml_node child = element.first_child(); child; child = child.next_sibling()) {
      const pugi::xml_node_type type = child.type();
      if (type == pugi::node_element) {
        children.add(build(child, depth + 1, padding));
        has_elements = true;
        continue;
      }
      texts += type == pugi::node_cdata ? 2 : 1;
      if (texts == 1) {
        const std::string_view raw = trim(child.value());
        node->position = range_of(raw);
        node->text = unescaped(raw);
      }
    }
    // Around elements, and on lines that hold nothing, white space only lays the file out.
    if (padding == Padding::kept && !has_elements && (texts > 0 || holds_only_spaces(element))) {
      read_text(element, Padding::kept, *node);
    } else if (texts > 1) {
      read_text(element, Padding::trimmed, *node);
    }
    return node;
  }

  void note_stray_text(pugi::xml_node text, bool is_outside) {
    const std::string_view raw = trim(text.value());
    if (raw.empty() || report_.failed) return;
    if (is_outside &&
        !text.parent().find_child([](pugi::xml_node node) { return node.type() == pugi::node_element; })) {
      report_.fail(built_in::xml, range_of(raw), "this file has text, but no XML element");
      return;
    }
    report(report_.findings, built_in::stray_text, range_of(raw),
           fmt::format("stray text {} {}", quote(on_one_line(raw)),
                       is_outside ? "outside the root element" : "between elements"))
        .with_help("delete it, or make it a comment: `<!-- ... -->`");
  }

  // Elements above the records, and, for their references and depth, those that nobody wants.
  void read_children(pugi::xml_node parent, std::size_t depth, bool is_wanted) {
    std::size_t elements = 0;
    for (pugi::xml_node child = parent.first_child(); child && !report_.failed; child = child.next_sibling()) {
      if (child.type() == pugi::node_element) {
        if (++elements == 2 && depth == 0) note_second_root(child);
        read_element(child, depth, is_wanted);
        continue;
      }
      if (child.type() == pugi::node_pcdata) unescaped(child.value());
      const auto is_element = [](pugi::xml_node node) { return node.type() == pugi::node_element; };
      if (is_wanted && (depth == 0 || elements > 0 || is_element(child.next_sibling())))
        note_stray_text(child, depth == 0);
    }
  }

  void note_second_root(pugi::xml_node root) {
    // A piece cannot tell whether another has met one.
    report_.failed = report_.failed || !piece_.is_whole(file_);
    report(report_.findings, built_in::several_roots, opening_of(root.name()),
           fmt::format("`<{}>` is a second root element", root.name()))
        .with_help("it is read, but XML allows one root: wrap them all in one element");
  }

  void read_element(pugi::xml_node element, std::size_t depth, bool is_wanted) {
    using Action = RecordFinder::Action;
    if (depth >= limits::nesting) return report_.fail_too_deep(at(element.name() - 1));
    for (pugi::xml_attribute attribute = depth == 0 ? element.first_attribute() : pugi::xml_attribute(); attribute;
         attribute = attribute.next_attribute()) {
      report_.top_names.push_back({attribute.name(), range_of(attribute.name()), true});
    }
    const Action action =
        is_wanted ? finder_.enter(element.name(), NodeKind::element, opening_of(element.name())) : Action::skip;
    if (const std::string_view meant =
            is_wanted && action == Action::skip && depth > 0 ? finder_.meant_by(element.name()) : "";
        !meant.empty()) {
      Help help = Help::respelling(element.name(), meant);
      help.text = fmt::format("did you mean `<{}>`?", meant);
      report(report_.findings, built_in::unknown_field, opening_of(element.name()),
             fmt::format("no table reads `<{}>`", element.name()))
          .with_help(help)
          .severity = Severity::warning;
    }
    if (action == Action::build) {
      const Node* node = build(element, depth, padding_);
      if (!report_.failed) finder_.search(*node);
      arena_.reset();
      return;
    }
    if (Finding* include = is_wanted ? note_include(element) : nullptr)
      include->item = element.attribute("href").value();
    const Padding outer = padding_;
    for (const pugi::xml_attribute attribute : element.attributes()) {
      unescaped(attribute.value());
      if (std::string_view(attribute.name()) != "xml:space" || action != Action::descend) continue;
      padding_ = padding_for(attribute.value());
      // The later pieces would not know of it.
      report_.failed = report_.failed || !piece_.is_whole(file_);
    }
    read_children(element, depth + 1, action == Action::descend);
    padding_ = outer;
    if (action == Action::descend) finder_.leave();
  }

  const SourceFile& file_;
  const Piece& piece_;
  ReadReport report_;
  RecordFinder finder_;
  bool is_outline_;
  std::optional<ExpandedXml> expanded_;
  std::string buffer_;
  std::string scratch_;
  Arena arena_;
  // As the elements above the records set it.
  Padding padding_ = Padding::trimmed;
  bool has_references_ = false;
  bool has_returns_ = false;
};

}  // namespace

ReadReport read_xml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink) {
  return XmlReader(file, piece, requests, sink).read();
}

ReadReport read_xml(const SourceFile& file, Requests requests, const RecordSink& sink) {
  return read_xml_piece(file, {0, file.text.size()}, requests, sink);
}

}  // namespace tabard
