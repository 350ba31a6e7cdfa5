// Reads a `.tres` file as one record, with its sub-resources in the places that name them.
#include <fmt/format.h>

#include "base/limits.h"
#include "base/paths.h"
#include "base/text.h"
#include "read/godot/godot.h"
#include "read/godot/godot_values.h"

namespace tabard {
namespace {

bool is_bookkeeping(std::string_view name) {
  return name == "script" || name == "__meta__" || name == "resource_name" || name == "resource_local_to_scene" ||
         name.starts_with("metadata/");
}

std::size_t height_of(const Node& node) {
  std::size_t height = 0;
  for (const Node& child : node) height = std::max(height, height_of(child));
  return height + 1;
}

class Parser final : public GodotValueParser {
 public:
  // `path` is the file's own, from which a path without `res://` starts.
  Parser(const SourceFile& file, std::string_view path, ReadReport& report)
      : GodotValueParser(file, report), folder_(parent_path(path)) {}

  const Node* parse() {
    skip_blank();
    if (!text_.substr(at_).starts_with("[gd_resource")) {
      return fail(at_, text_.substr(at_).starts_with("[gd_scene") ? "this is a scene, not a resource"
                                                                  : "a resource must start with `[gd_resource`");
    }
    const Node* file_header = header();
    const Node* resource = nullptr;
    for (skip_blank(); !report_.failed && at_ < text_.size(); skip_blank()) {
      if (peek() != '[') return fail(at_, "this stands outside `[resource]` and any `[sub_resource]`");
      if (resource != nullptr) return fail(at_, "nothing may follow the section `[resource]`");
      const Node* opening = header();
      if (opening == nullptr) break;
      if (opening->name == "resource") {
        const Node* script_class = file_header->child("script_class");
        resource = section(*opening, script_class != nullptr ? script_class : file_header->child("type"));
      } else {
        add_other_section(*opening);
      }
    }
    if (report_.failed) return nullptr;
    return resource != nullptr ? resource : fail(text_.size(), "the file ends without a section `[resource]`");
  }

  std::map<std::string, std::string> ids_by_path;

 private:
  struct SubResource {
    // Null while it is being read.
    const Node* node = nullptr;
    std::size_t count = 0, height = 0;
  };

  // Its attributes, under its name.
  const Node* header() {
    const std::size_t begin = at_++;
    Node* node = named(make(NodeKind::map, {}), identifier());
    ChildAppender attributes(*node);
    for (skip_blank(); !take(']'); skip_blank()) {
      const std::string_view name = identifier();
      skip_blank();
      if (name.empty() || !take('=')) return fail(begin, "this header is not closed by a `]`");
      Node* attribute = value();
      if (attribute == nullptr) return nullptr;
      attributes.add(named(attribute, name));
    }
    node->position = range(begin, at_);
    return node;
  }

  Node* property() {
    const std::size_t begin = at_;
    std::string_view name;
    if (peek() == '"') {
      const Node* quoted = string();
      if (quoted == nullptr) return nullptr;
      name = quoted->text;
    } else {
      at_ = std::min(text_.find_first_of("= \t\r\n", at_), text_.size());
      name = text_.substr(begin, at_ - begin);
    }
    const Range written = range(begin, at_);
    skip_blank();
    if (name.empty() || !take('=')) return fail(begin, "expected `name = value`");
    Node* node = value();
    if (node == nullptr) return nullptr;
    const bool is_own = is_bookkeeping(name);
    return named(is_own ? as_incidental(node) : node, name, written);
  }

  const Node* section(const Node& opening, const Node* type) {
    Node* node = make(NodeKind::map, opening.position);
    if (type != nullptr) node->tag = named(make(NodeKind::scalar, type->position, type->text), tag_name);
    ChildAppender properties(*node);
    for (skip_blank(); at_ < text_.size() && peek() != '['; skip_blank()) {
      Node* one = property();
      if (one == nullptr) return nullptr;
      node->end_position = properties.add(one).end_position;
    }
    return node;
  }

  void add_other_section(const Node& opening) {
    const std::size_t begin = file_.offset(opening.position);
    const Node* id = opening.child("id");
    const Node* path = opening.child("path");
    if (opening.name != "ext_resource" && opening.name != "sub_resource") {
      fail(begin, quote(opening.name) + " is no section of a resource");
    } else if (id == nullptr || (opening.name == "ext_resource" && path == nullptr)) {
      fail(begin, fmt::format("this header lacks its `{}`", id == nullptr ? "id" : "path"));
    } else if (opening.name == "ext_resource") {
      paths_[id->text] = path_in_project(path->text);
      ids_by_path.emplace(paths_[id->text], file_.text_in(id->position));
    } else {
      const std::size_t before = count_;
      sub_resources_[id->text] = {};
      const Node* node = section(opening, opening.child("type"));
      if (node != nullptr) sub_resources_[id->text] = {node, count_ - before, height_of(*node)};
    }
  }

  std::string_view path_in_project(std::string_view path) {
    if (path.starts_with("res://")) return path.substr(6);
    return contains(path, "://") ? path : arena_.copy(resolve_path(folder_, path));
  }

  Node* resolve(std::string_view function, const Node& id, Range position) override {
    if (function == "Resource") return make(NodeKind::scalar, position, path_in_project(id.text));
    if (function == "ExtResource" && paths_.contains(id.text)) return make(NodeKind::scalar, position, paths_[id.text]);
    const auto found = sub_resources_.find(id.text);
    if (function == "ExtResource" || found == sub_resources_.end()) {
      return fail(file_.offset(position),
                  fmt::format("no `[{}]` above has the id {}",
                              function == "ExtResource" ? "ext_resource" : "sub_resource", quote(id.text)));
    }

    const SubResource& sub = found->second;
    if (sub.node == nullptr) return make(NodeKind::error, position, "is the sub-resource that it stands in");
    count_ += sub.count;
    if (depth_ + sub.height > limits::nesting) {
      report_.fail_too_deep(position);
      return nullptr;
    }
    if (count_ > limits::alias_expansion * std::max<std::size_t>(text_.size() / 8, 1000)) {
      report_.fail(
          built_in::limit, position,
          fmt::format("sub-resources expand past the limit of {} times the file's size", limits::alias_expansion));
      return nullptr;
    }
    // As for an alias in YAML, the end is that of what stands for it.
    Node* copy = arena_.make(*sub.node);
    copy->end_position = position.end();
    return copy;
  }

  std::string folder_;
  std::map<std::string_view, std::string_view> paths_;
  std::map<std::string_view, SubResource> sub_resources_;
};

}  // namespace

ReadReport read_godot(const SourceFile& file, Requests requests, const RecordSink& sink) {
  ReadReport report;
  Parser parser(file, requests.empty() ? "" : requests[0].path, report);
  if (const Node* resource = parser.parse()) find_records({&resource, 1}, requests, {"."}, sink, report);
  return report;
}

std::map<std::string, std::string> find_external_resources(const SourceFile& file) {
  ReadReport report;
  Parser parser(file, "", report);
  parser.parse();
  return std::move(parser.ids_by_path);
}

std::optional<Format::Refusal> refuse_godot_binary(std::string_view bytes) {
  if (!bytes.starts_with("RSRC") && !bytes.starts_with("RSCC")) return std::nullopt;
  return Format::Refusal{"this is a binary Godot resource",
                         "open it in Godot's inspector, choose Save As, and give it the extension `.tres`"};
}

}  // namespace tabard
