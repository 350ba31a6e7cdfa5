// Writes values in Unity's files: as in YAML, but for references, bools and enums.
#include "base/text.h"
#include "read/speller.h"
#include "read/unity/unity.h"
#include "read/yaml/yaml.h"

namespace tabard {
namespace {

constexpr const char* unknown_file_id = "the `fileID` that goes with that guid is not known";

Result<Plain> in_unity_form(Plain value, const Node* model) {
  if (value.kind == Plain::Kind::boolean) return Plain{Plain::Kind::number, value.text == "true" ? "1" : "0"};
  if (model == nullptr && value.meaning == Plain::Meaning::member) return Failure{unknown_member_form};
  if (value.meaning == Plain::Meaning::link && (model == nullptr || model->is_bracketed))
    return Failure{unknown_file_id};
  return value;
}

class UnitySpeller final : public Speller {
 public:
  UnitySpeller(const SourceFile& file, Requests requests, std::string_view line_break)
      : Speller(file, line_break), yaml_(make_yaml_speller(file, requests, line_break)) {}

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    const Node& node = *spot.node;
    if (node.name == guid_name) return Failure{"a file's guid is not written in it"};
    if (!node.is_bracketed) {
      const Result<Plain> plain = in_unity_form(value, model);
      return plain ? yaml_->set(spot, *plain, model) : plain.failure();
    }
    // Every ScriptableObject that has a file to itself has this id. Other objects each have their own.
    const std::string_view written = file_.text_in(node.position);
    if (!written.starts_with("{fileID: 11400000,") || node.kind != NodeKind::scalar) return Failure{unknown_file_id};
    return replacing(node.position, replace_all(written, node.text, value.text));
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    std::vector<NewEntry> converted(entries.begin(), entries.end());
    if (const std::optional<Failure> failure = convert(converted)) return *failure;
    return yaml_->insert(container, converted);
  }

  Result<Spelling> remove(const Spot& spot) override { return yaml_->remove(spot); }

 private:
  static std::optional<Failure> convert(std::vector<NewEntry>& entries) {
    for (NewEntry& entry : entries) {
      const Result<Plain> plain = in_unity_form(entry.value, entry.model);
      if (!plain) return plain.failure();
      entry.value = *plain;
      if (entry.follows != nullptr && entry.follows->name == guid_name) entry.follows = nullptr;
      if (std::optional<Failure> failure = convert(entry.inner)) return failure;
    }
    return std::nullopt;
  }

  std::unique_ptr<Speller> yaml_;
};

}  // namespace

std::unique_ptr<Speller> make_unity_speller(const SourceFile& file, Requests requests, std::string_view line_break) {
  return std::make_unique<UnitySpeller>(file, requests, line_break);
}

}  // namespace tabard
