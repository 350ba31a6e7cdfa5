// Reads Unity's text serialisation. Its `---` lines are not strict YAML, so each object is read as a piece of its own.
#include <fmt/format.h>

#include <array>
#include <set>

#include "base/paths.h"
#include "base/pattern.h"
#include "base/text.h"
#include "read/document.h"
#include "read/escapes.h"
#include "read/unity/unity.h"
#include "read/yaml/yaml.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// What Unity writes of every object.
constexpr auto bookkeeping = std::to_array<std::string_view>(
    {"m_ObjectHideFlags", "m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject",
     "m_PrefabInternal", "m_GameObject", "m_Enabled", "m_EditorHideFlags", "m_Script", "m_Name",
     "m_EditorClassIdentifier"});

bool is_reference(const Node& node) {
  if (node.kind != NodeKind::map || node.child("fileID") == nullptr) return false;
  for (const Node& part : node) {
    if (part.name != "fileID" && part.name != "guid" && part.name != "type") return false;
  }
  return true;
}

// Unity escapes an emoji as two surrogates, which YAML forbids. YAML's own escape, after an escaped line break, is just
// as long, so no position moves. Nothing if the file has no such pair.
std::optional<SourceFile> with_pairs_joined(const SourceFile& file) {
  std::optional<SourceFile> joined;
  for (std::size_t at = file.text.find("\\uD"); at != npos; at = file.text.find("\\uD", at + 1)) {
    std::size_t end = at + 2;
    const std::optional<char32_t> meant = read_utf16_escape(file.text, end);
    if (!meant || *meant <= 0xFFFF) continue;
    if (!joined) joined = file;
    joined->text.replace(at, end - at, fmt::format("\\\n\\U{:08X}", static_cast<std::uint32_t>(*meant)));
  }
  return joined;
}

class Parser : DocumentParser {
 public:
  Parser(const SourceFile& file, ReadReport& report)
      : DocumentParser(file, built_in::unity, report), joined_(with_pairs_joined(file)) {}

  // Each is a map of one entry, which is named for the object's class.
  std::vector<const Node*> parse() {
    std::vector<const Node*> objects;
    const std::size_t first = text_.find_first_not_of(" \t\r\n");
    if (const std::size_t deep = find_deep_flow(text_); deep != npos) report_.fail_too_deep(file_.at(deep));
    const auto is_preamble = [](char c) { return c == '%' || c == '#' || c == '\r' || c == '\n'; };
    for (at_ = std::min(first, text_.size()); is_preamble(peek());) at_ = next_line(text_, at_);
    if (first == npos) fail(0, "this file is empty");

    while (at_ < text_.size() && !report_.failed) {
      const std::string_view opening = trim(text_.substr(at_, line_end(text_, at_) - at_));
      if (!opening.starts_with("--- !u!")) {
        fail(at_, "expected the start of an object, such as `--- !u!114 &11400000`");
        break;
      }
      const std::size_t body = next_line(text_, at_);
      at_ = std::min(text_.find("\n--- ", body - 1), text_.size() - 1) + 1;
      // It only stands in for an object of another prefab, and has none of its values.
      if (!opening.ends_with(" stripped")) read_object({body, at_}, objects);
    }
    return objects;
  }

  const Node* parse_meta() {
    const std::string_view guid = guid_in_meta(text_);
    if (guid.empty()) return fail(0, "this `.meta` file has no `guid`");
    const auto begin = static_cast<std::size_t>(guid.data() - text_.data());
    Node* record = make(NodeKind::map, range(begin, begin + guid.size()));
    record->first_child = as_incidental(named(make(NodeKind::scalar, record->position, guid), guid_name));
    return record;
  }

 private:
  void read_object(const Piece& piece, std::vector<const Node*>& objects) {
    static const Path whole{"."};
    const Request request{.records = &whole};
    Node* root = nullptr;
    const auto keep = [&](std::size_t /*request*/, const Node& node) { root = copy_tree(node, arena_); };
    ReadReport read =
        read_yaml_piece(joined_ ? *joined_ : file_, piece, {&request, 1}, {keep, [&] { root = nullptr; }});
    if (read.failed) {
      report_ = std::move(read);
      report_.findings[0].rule = built_in::unity.id;
      return;
    }
    report_.is_inexact = report_.is_inexact || read.is_inexact;
    Node* object = root != nullptr && root->kind == NodeKind::map ? root->first_child : nullptr;
    if (object == nullptr) {
      fail(piece.begin, "expected the object's class, such as `MonoBehaviour:`");
    } else if (object->next != nullptr) {
      fail(file_.offset(object->next->start()), "this is not indented, so it is no part of the object above");
    } else {
      finish(*object);
      objects.push_back(root);
    }
  }

  void make_own_guid(Node& node) {
    node.text = guid_in_meta(file_.companion);
    node.kind = node.text.empty() ? NodeKind::error : NodeKind::scalar;
    if (node.text.empty())
      node.text =
          arena_.copy(fmt::format("is not known, since `{}.meta` is missing or has no guid", file_name(file_.path)));
  }

  bool has_object(std::string_view id) {
    static const Pattern opening = *Pattern::compile(R"(--- !u!\d+ &(-?\d+))");
    if (ids_.empty()) {
      for (const std::string_view one : opening.find_all(text_)) ids_.insert(one);
    }
    return ids_.contains(id);
  }

  void read_references(Node& node) {
    if (!is_reference(node)) {
      for (Node* child = node.first_child; child != nullptr; child = child->next) read_references(*child);
      return;
    }
    const Node* guid = node.child("guid");
    if (node.child("fileID")->text == "0") {
      node.kind = NodeKind::null;
    } else if (guid == nullptr && !has_object(node.child("fileID")->text)) {
      node.kind = NodeKind::error;
      node.text = "names a `fileID` that no object of this file has";
    } else if (guid == nullptr) {
      make_own_guid(node);
    } else {
      node.kind = NodeKind::scalar;
      node.text = guid->text;
    }
    node.first_child = nullptr;
    if (node.end_position > node.position.begin) node.position = {node.position.begin, node.end_position};
  }

  void finish(Node& object) {
    if (object.kind != NodeKind::map) return;
    for (Node* child = object.first_child; child != nullptr; child = child->next) {
      read_references(*child);
      if (std::ranges::count(bookkeeping, child->name) > 0) as_incidental(child);
      if (child->name == "m_Script" && child->kind == NodeKind::scalar)
        object.tag = named(make(NodeKind::scalar, child->position, child->text), tag_name);
    }
    if (object.child(guid_name) != nullptr) return;
    Node* guid = as_incidental(named(make(NodeKind::scalar, object.name_position), guid_name));
    make_own_guid(*guid);
    guid->next = std::exchange(object.first_child, guid);
  }

  std::optional<SourceFile> joined_;
  std::set<std::string_view> ids_;
};

}  // namespace

ReadReport read_unity(const SourceFile& file, Requests requests, const RecordSink& sink) {
  static const Path behaviours = Path::of_name("MonoBehaviour");
  ReadReport report;
  Parser parser(file, report);
  if (file_extension(file.path) == "meta") {
    if (const Node* record = parser.parse_meta()) find_records({&record, 1}, requests, {"."}, sink, report);
    return report;
  }
  const std::vector<const Node*> objects = parser.parse();
  if (!report.failed) find_records(objects, requests, behaviours, sink, report);
  // The engine's own objects are no content.
  std::erase_if(report.unselected, [](const auto& entry) { return entry.first.by != Unselected::By::selector; });
  return report;
}

std::optional<Format::Refusal> refuse_unity_binary(std::string_view bytes) {
  // The header opens with sizes in four bytes each, the highest first. Text in UTF-16 has no two zeros in a row.
  if (!contains(bytes.substr(0, 16), std::string_view("\0\0", 2)) && !bytes.starts_with("UnityFS")) return std::nullopt;
  return Format::Refusal{
      "this is a binary Unity file",
      "in Unity's Project Settings, set Editor > Asset Serialization to Force Text. Terrain, lighting "
      "and navigation data stay binary: list those under the source's `exclude`"};
}

std::string_view guid_in_meta(std::string_view meta) {
  const std::size_t name = meta.starts_with("guid:") ? 0 : meta.find("\nguid:");
  if (name == npos) return {};
  const std::size_t value = meta.find(':', name) + 1;
  return trim(meta.substr(value, line_end(meta, value) - value));
}

std::optional<std::vector<std::string>> unpack_numbers(std::string_view text, std::size_t item_bytes, bool is_signed) {
  if (text.empty()) return std::nullopt;
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < text.size();) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < item_bytes; ++i) {
      const std::optional<char32_t> byte = read_hexadecimal(text, at, 2);
      if (!byte) return std::nullopt;
      bits |= std::uint64_t{*byte} << (8 * i);
    }
    const std::size_t unused = 64 - (8 * item_bytes);
    numbers.push_back(is_signed ? std::to_string(static_cast<std::int64_t>(bits << unused) >> unused)
                                : std::to_string(bits));
  }
  return numbers;
}

}  // namespace tabard
