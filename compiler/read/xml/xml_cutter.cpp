// Cuts a large XML file at the borders of its records.
//
// A piece parses only if the tags that it leaves open are those that the next one starts with. So if all parse, each
// was read inside the right elements, and no cut fell in a comment, a value or a record.
#include <algorithm>

#include "base/text.h"
#include "read/xml/xml.h"
#include "read/xml/xml_doctype.h"
#include "read/xml/xml_text.h"

namespace tabard {
namespace {

// Where records start: their name, and the tags that are open around them.
struct Border {
  std::string name, before, after;
};

// The names of the root and of its first child.
std::vector<std::string> first_elements(std::string_view text) {
  std::vector<std::string> names;
  for (std::size_t at = text.find('<'); at != npos && names.size() < 2; at = text.find('<', end_of_markup(text, at))) {
    if (text.substr(at + 1).find_first_of("!?/") != 0) names.emplace_back(tag_name_at(text, at));
  }
  return names;
}

// None if a record might span a cut, or if the tags around one cannot be told by their names alone.
std::vector<Border> find_borders(std::string_view text, Requests requests) {
  const std::vector<std::string> first = first_elements(text);
  std::vector<Border> borders;
  std::size_t depth = 0;
  for (const Request& request : requests) {
    std::vector<std::string> names = first;
    if (request.records != nullptr) {
      names.clear();
      for (const Step& step : request.records->steps) {
        const bool is_any = step.name == "*" && names.size() < first.size();
        const bool is_last = &step == &request.records->steps.back();
        if ((step.is_glob && !is_any) || (!step.selectors.empty() && !is_last)) return {};
        const bool is_as_written = names.size() < first.size() && step.matches(first[names.size()], request.match);
        names.push_back(is_as_written ? first[names.size()] : step.name);
      }
    }
    if (names.size() < 2 || (depth != 0 && depth != names.size())) return {};
    depth = names.size();
    Border& border = borders.emplace_back(Border{names.back()});
    for (std::size_t i = 0; i + 1 < names.size(); ++i) {
      border.before += "<" + names[i] + ">";
      border.after.insert(0, "</" + names[i] + ">");
    }
  }
  return borders;
}

// The name of the element that `behind` ends with. Nothing after text, which at the end of a piece could not be seen to
// be stray.
std::string_view element_before(std::string_view behind) {
  behind = trim(behind);
  const std::size_t tag = behind.rfind('<');
  if (tag == npos || end_of_markup(behind, tag) != behind.size()) return {};
  if (behind[tag + 1] != '/' && !behind.ends_with("/>")) return {};
  return tag_name_at(behind, tag);
}

// That is how modders switch records off.
bool is_in_comment(std::string_view behind) {
  const std::size_t comment = behind.rfind("<!--");
  return comment != npos && behind.find("-->", comment) == npos;
}

}  // namespace

std::vector<PieceReader> cut_xml(const SourceFile& file, Requests requests, const NextCut& next_cut) {
  constexpr std::size_t looks_back = 4096;
  const std::string_view text = file.text;
  if (find_declarations(text) != npos) return {};
  const std::vector<Border> borders = find_borders(text, requests);
  std::vector<PieceReader> readers;
  Piece piece;
  const auto add = [&](std::size_t end, const std::string& after) {
    piece.end = end;
    piece.after = after;
    readers.push_back({piece, [&file, requests, piece](const RecordSink& sink) {
                         return read_xml_piece(file, piece, requests, sink);
                       }});
  };
  for (std::size_t at = next_cut(0); !borders.empty() && (at = text.find('<', at)) != npos; ++at) {
    const auto border = std::ranges::find(borders, tag_name_at(text, at), &Border::name);
    if (border == borders.end() || text.substr(at).starts_with("</")) continue;
    const std::size_t from = std::max(piece.begin + looks_back, at) - looks_back;
    const std::string_view behind = text.substr(from, at - from);
    // A record follows another, unlike a weapon's `<material>` in a file that also lists materials.
    const auto previous = std::ranges::find(borders, element_before(behind), &Border::name);
    if (previous == borders.end() || previous->before != border->before || is_in_comment(behind)) continue;
    add(at, border->after);
    piece = {at, 0, border->before};
    at = next_cut(at) - 1;
  }
  if (!readers.empty()) add(text.size(), "");
  return readers;
}

}  // namespace tabard
