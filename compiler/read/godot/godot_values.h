// Parses the values of Godot 3 and 4, as its own VariantParser takes them.
#pragma once

#include "read/document.h"

namespace tabard {

class GodotValueParser : protected DocumentParser {
 public:
  GodotValueParser(const SourceFile& file, ReadReport& report) : DocumentParser(file, built_in::godot, report) {}
  virtual ~GodotValueParser() = default;

 protected:
  // What `ExtResource(id)` or `SubResource(id)` stands for, where it is written at `position`.
  virtual Node* resolve(std::string_view function, const Node& id, Range position) = 0;

  void skip_blank();
  std::string_view identifier();
  Node* string();
  Node* value();

  // How many values are open around the one that is being read, and how many have been made.
  std::size_t depth_ = 0, count_ = 0;

 private:
  bool expect(char wanted);
  Node* plain_value();
  Node* number();
  Node* items(NodeKind kind, std::size_t begin, char closing);
  Node* typed_container(std::size_t begin);
  Node* call(std::string_view name, std::size_t begin);
};

}  // namespace tabard
