// Reads XML with pugixml, in place and with references left alone, so that every pointer is a position.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/limits.h"
#include "base/text.h"
#include "read/record_finder.h"
#include "read/xml/xml.h"
#include "read/xml/xml_text.h"

namespace tabard {
namespace {

class XmlReader {
 public:
  XmlReader(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink)
      : file_(file),
        piece_(piece),
        finder_(requests, true, sink),
        is_outline_(!requests.empty() && requests[0].purpose == Purpose::outline) {}

  ReadReport read() {
    piece_.assemble(file_, buffer_);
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
  std::size_t offset_of(const char* text) const {
    return piece_.file_offset(static_cast<std::size_t>(text - buffer_.data()));
  }
  Position at(const char* text) const { return file_.at(offset_of(text)); }

  Range range_of(std::string_view raw) const { return {at(raw.data()), raw.size()}; }
  // `<name`.
  Range opening_of(std::string_view name) const { return {at(name.data() - 1), name.size() + 1}; }

  void explain(const pugi::xml_parse_result& result) {
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    // A piece's failure is only a signal to read the whole file.
    report_.failed = true;
    if (!piece_.is_whole(file_)) return;
    const std::size_t offset = piece_.file_offset(static_cast<std::size_t>(result.offset));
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
  std::string_view unescaped(std::string_view raw) {
    if (!(has_references_ && contains(raw, "&")) && !(has_returns_ && contains(raw, "\r"))) return raw;
    scratch_.clear();
    const std::size_t bad = unescape_xml(raw, scratch_);
    if (bad != npos && !report_.failed) fail_bad_reference(file_, offset_of(raw.data() + bad), report_);
    return arena_.copy(scratch_);
  }

  // Comments and CDATA split an element's text, which is joined again here. Only CDATA keeps its padding.
  void read_text(pugi::xml_node element, Node& node) {
    std::string joined;
    std::size_t kept = 0;
    for (const pugi::xml_node part : element) {
      if (part.type() == pugi::node_element) continue;
      const bool is_cdata = part.type() == pugi::node_cdata;
      std::string_view raw = part.value();
      if (joined.empty() && !is_cdata) raw.remove_prefix(std::min(raw.find_first_not_of(" \t\r\n"), raw.size()));
      if (joined.empty()) node.position = at(raw.data());
      const std::size_t padding = is_cdata ? raw.size() : raw.find_last_not_of(" \t\r\n") + 1;
      joined += is_cdata ? replace_all(raw, "\r", "") : std::string(unescaped(raw.substr(0, padding)));
      kept = joined.size();
      if (padding > 0) node.position = {node.position.begin, at(raw.data() + padding)};
      joined += unescaped(raw.substr(padding));
    }
    node.text = arena_.copy(std::string_view(joined).substr(0, kept));
    node.quoted = true;
  }

  Node* build(pugi::xml_node element, std::size_t depth) {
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
    ChildAppender children(*node);
    for (pugi::xml_attribute attribute = element.first_attribute(); attribute; attribute = attribute.next_attribute()) {
      Node& child = children.add(arena_.make<Node>());
      const std::string_view value = attribute.value();
      child.is_attribute = true;
      child.name = attribute.name();
      child.name_position = range_of(child.name);
      child.text = unescaped(value);
      child.position = range_of(value);
      child.end_position = advance(child.position, value.size() + 1);
    }
    std::size_t texts = 0;
    for (pugi::xml_node child = element.first_child(); child; child = child.next_sibling()) {
      const pugi::xml_node_type type = child.type();
      if (type == pugi::node_element) {
        children.add(build(child, depth + 1));
        continue;
      }
      texts += type == pugi::node_cdata ? 2 : 1;
      if (texts == 1) {
        const std::string_view raw = trim(child.value());
        node->position = range_of(raw);
        node->text = unescaped(raw);
      }
    }
    if (texts > 1) read_text(element, *node);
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
    const Action action = is_wanted ? finder_.enter(element.name(), NodeKind::element) : Action::skip;
    if (const std::string_view meant =
            is_wanted && action == Action::skip && depth > 0 ? finder_.meant_by(element.name()) : "";
        !meant.empty()) {
      report(report_.findings, built_in::unknown_field, opening_of(element.name()),
             fmt::format("no table reads `<{}>`", element.name()))
          .with_help(fmt::format("did you mean `<{}>`?", meant))
          .severity = Severity::warning;
    }
    if (action == Action::build) {
      const Node* node = build(element, depth);
      if (!report_.failed) finder_.search(*node);
      arena_.reset();
      return;
    }
    for (const pugi::xml_attribute attribute : element.attributes()) unescaped(attribute.value());
    read_children(element, depth + 1, action == Action::descend);
    if (action == Action::descend) finder_.leave();
  }

  const SourceFile& file_;
  const Piece& piece_;
  RecordFinder finder_;
  bool is_outline_;
  ReadReport report_;
  std::string buffer_;
  std::string scratch_;
  Arena arena_;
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
