// Writes values in XML, as attributes or elements.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "read/speller.h"
#include "read/xml/xml.h"
#include "read/xml/xml_text.h"

namespace tabard {
namespace {

std::optional<Failure> check_text(std::string_view text) {
  const auto is_control = [](char c) { return is_ascii(c) && c < ' ' && !is_space(c); };
  if (std::ranges::none_of(text, is_control) && !contains(text, "\xEF\xBF\xBE") && !contains(text, "\xEF\xBF\xBF"))
    return std::nullopt;
  return Failure{"the value has a control character, which XML cannot hold"};
}

std::optional<Failure> check_entry(const NewEntry& entry) {
  const auto is_in_name = [](char c) {
    return is_word_character(c) || !is_ascii(c) || c == '-' || c == '.' || c == ':';
  };
  if (entry.name.empty() || !std::ranges::all_of(entry.name, is_in_name) ||
      contains("0123456789-.", entry.name.substr(0, 1)))
    return Failure{quote(entry.name) + " cannot be a name in XML"};
  for (const NewEntry& inner : entry.inner) {
    if (std::optional<Failure> failure = check_entry(inner)) return failure;
  }
  return check_text(entry.value.text);
}

bool is_element(const Node& node) { return node.kind == NodeKind::element; }

// As in other records; failing that, as most of this record's values are.
bool should_be_attribute(const NewEntry& entry, const Node& parent) {
  if (!entry.inner.empty()) return false;
  if (entry.model != nullptr) return entry.model->is_attribute;
  int lead = 0;
  for (const Node& child : parent) {
    if (child.is_attribute) ++lead;
    if (is_element(child) && child.first_child == nullptr) --lead;
  }
  return lead > 0 || parent.first_child == nullptr || !parent.text.empty();
}

class XmlSpeller final : public Speller {
 public:
  using Speller::Speller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* /*model*/) override {
    const Node& node = *spot.node;
    if (const std::optional<Failure> failure = check_text(value.text)) return *failure;
    if (is_nil(node)) return Failure{"the value's element is marked `nil`"};
    if (node.is_attribute) return replacing(node.position, escape_xml(value.text, text_[offset(node.position) - 1]));
    if (neighbour(node, nullptr, is_element) != nullptr) return Failure{"the value's element holds further elements"};
    if (node.position == node.name_position) return Spelling{{filling(node, spell_text(value.text))}};

    const std::size_t begin = offset(node.position);
    const std::size_t end = offset(node.position.end());
    const std::string_view old = file_.text_in(node.position);
    const bool starts_in_section = text_.substr(0, begin).ends_with("<![CDATA[");
    if (starts_in_section && text_.find("]]>", begin) == end) {
      const std::string split_up = replace_all(replace_all(value.text, "]]>", "]]]]><![CDATA[>"), "\n", line_break_);
      if (!contains(value.text, "\r")) return replacing(node.position, split_up);
      return Spelling{{{begin - std::string_view("<![CDATA[").size(), end + 3, spell_text(value.text)}}};
    }
    if (starts_in_section || contains(old, "<"))
      return Failure{"the value is written in several pieces, around a comment or CDATA"};
    return replacing(node.position, spell_text(value.text));
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    const Node& parent = *container.node;
    Spelling spelling;
    std::vector<const NewEntry*> elements;
    for (const NewEntry& entry : entries) {
      if (const std::optional<Failure> failure = check_entry(entry)) return *failure;
      if (should_be_attribute(entry, parent)) {
        spelling.splices.push_back(adding_attribute(parent, entry));
      } else {
        elements.push_back(&entry);
      }
    }
    if (elements.empty()) return spelling;

    std::string inside;
    for (const NewEntry* entry : elements) {
      if (const Node* previous = neighbour(parent, entry->follows, is_element)) {
        spelling.splices.push_back(adding_element(*previous, *entry));
      } else {
        inside += spell_element(*entry);
      }
    }
    if (!inside.empty()) spelling.splices.push_back(filling(parent, inside));
    return spelling;
  }

  Result<Spelling> remove(const Spot& spot) override {
    const Node& node = *spot.node;
    const std::size_t begin = offset(node.start());
    const std::size_t end = offset(node.end_position);
    if (node.is_attribute) return Spelling{{{text_.find_last_not_of(" \t\r\n", begin - 1) + 1, end}}};
    if (node.first_child != nullptr) return Failure{"the value's element holds other values too"};
    const std::string_view whole = text_.substr(begin, end - begin);
    if (contains(whole, "<!--") || contains(whole, "<?")) return Failure{"the value's element holds a comment"};
    return Spelling{{erasing(begin, end)}};
  }

 private:
  // White space at either end would be taken for layout.
  std::string spell_text(std::string_view text) const {
    std::string spelt = escape_xml(text);
    if (!spelt.empty() && is_space(spelt.back()))
      spelt.replace(spelt.size() - 1, 1, fmt::format("&#{};", static_cast<int>(spelt.back())));
    if (!spelt.empty() && is_space(spelt.front()))
      spelt.replace(0, 1, fmt::format("&#{};", static_cast<int>(spelt.front())));
    return replace_all(spelt, "\n", line_break_);
  }

  std::string spell_element(const NewEntry& entry) const {
    std::string attributes;
    std::string inside = spell_text(entry.value.text);
    for (const NewEntry& inner : entry.inner) {
      if (inner.model != nullptr && inner.model->is_attribute) {
        attributes += fmt::format(" {}=\"{}\"", inner.name, escape_xml(inner.value.text, '"'));
      } else {
        inside += spell_element(inner);
      }
    }
    if (inside.empty()) return fmt::format("<{}{}/>", entry.name, attributes);
    return fmt::format("<{0}{1}>{2}</{0}>", entry.name, attributes, inside);
  }

  // Puts `inside` into an element that has no text and no elements.
  Splice filling(const Node& element, const std::string& inside) const {
    const std::size_t tag_end = end_of_markup(text_, offset(element.name_position));
    if (text_[tag_end - 2] == '/') return {tag_end - 2, tag_end, fmt::format(">{}</{}>", inside, element.name)};
    const std::size_t next = text_.find_first_not_of(" \t\r\n", tag_end);
    return {tag_end, text_.substr(next).starts_with("</") ? next : tag_end, inside};
  }

  Splice adding_attribute(const Node& parent, const NewEntry& entry) const {
    const Node* previous = neighbour(parent, entry.follows, [](const Node& child) { return child.is_attribute; });
    const std::size_t at = offset(previous != nullptr ? previous->end_position : parent.name_position.end());
    const char mark = previous != nullptr ? text_[at - 1] : '"';
    const auto indentation = previous != nullptr ? indentation_before(text_, offset(previous->start())) : std::nullopt;
    const std::string gap = indentation ? line_break_ + std::string(*indentation) : " ";
    return {at, at, fmt::format("{0}{1}={2}{3}{2}", gap, entry.name, mark, escape_xml(entry.value.text, mark))};
  }

  Splice adding_element(const Node& previous, const NewEntry& entry) const {
    const std::size_t end = offset(previous.end_position);
    const std::optional<std::string_view> indentation = indentation_before(text_, offset(previous.start()));
    if (!indentation) return {end, end, spell_element(entry)};
    const std::size_t at = end_of_blank_line(end).value_or(end);
    return {at, at, line_break_ + std::string(*indentation) + spell_element(entry)};
  }
};

}  // namespace

std::unique_ptr<Speller> make_xml_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<XmlSpeller>(file, line_break);
}

}  // namespace tabard
