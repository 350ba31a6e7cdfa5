// Writes one Lua module: the runtime, the schema, and annotations for the Lua language server.
#include <fmt/format.h>

#include "base/text.h"
#include "bundle/columns.h"
#include "generate/names.h"
#include "generate/script_schema.h"

namespace tabard {
namespace {

std::string lua_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c < 0x7F && c != '"' && c != '\\';
    result += is_plain ? std::string{c} : fmt::format("\\{:03}", static_cast<unsigned char>(c));
  }
  return result + '"';
}

class LuaAnnotations {
 public:
  LuaAnnotations(const CodeModel& model, std::string module)
      : model_(model), module_(std::move(module)), names_(model, {"Content", "Dice", "Asset"}) {}

  std::string write() const {
    std::string text;
    for (std::size_t i = 0; i < model_.enumerations.size(); ++i) text += enumeration(i);
    for (std::size_t i = 0; i < model_.shapes.size(); ++i) {
      text += fmt::format("{}---@class {}\n", doc_line(model_.shapes[i].shape->doc), shape(i));
      for (const CodeModel::Column& column : model_.fields_of(model_.shapes[i]))
        text += field_line(column.field->name, type_of(column), column.field->doc);
      text += "\n";
    }
    std::string content = "---@class " + module_ + ".Content\n";
    for (std::size_t i = 0; i < names_.tables.size(); ++i) {
      text += table(i);
      content +=
          field_line(model_.shapes[i].shape->name, module_ + "." + names_.tables[i], model_.shapes[i].shape->doc);
    }
    return text + content;
  }

 private:
  std::string shape(std::size_t number) const { return module_ + "." + names_.shapes[number]; }
  static std::string doc_line(std::string_view doc) { return doc.empty() ? "" : "--- " + comment_text(doc) + "\n"; }

  static std::string field_line(const std::string& name, const std::string& type, std::string_view doc) {
    const bool is_scope = contains(" public private protected package ", " " + name + " ");
    const std::string spelt = plain_identifier(name) == name && !is_scope ? name : "[" + lua_string(name) + "]";
    return fmt::format("---@field {} {}{}{}\n", spelt, type, doc.empty() ? "" : " # ", comment_text(doc));
  }

  std::string type_of(const CodeModel::Column& column) const {
    return column.type->optional ? plain_type_of(column) + "?" : plain_type_of(column);
  }

  std::string plain_type_of(const CodeModel::Column& column) const {
    using enum runtime::Kind;
    switch (column.kind) {
      case none:
      case boolean: return "boolean";
      case integer:
      case unsigned_integer: return "integer";
      case real: return "number";
      case string: return "string";
      case dice: return "tabard.Dice";
      case asset: return "tabard.Asset";
      case enumeration:
      case flags: return module_ + "." + names_.enumerations[column.target];
      case record:
      case reference: return shape(column.target);
      case list: return "(" + type_of(model_.columns[column.target]) + ")[]";
      case map: break;
    }
    return fmt::format("table<{}, {}>", argument_of(model_.columns[column.target + 1]),
                       type_of(model_.columns[column.target]));
  }

  // A reference is its record or its key.
  std::string argument_of(const CodeModel::Column& column) const {
    const CodeModel::Column* written = model_.written_as(column);
    return plain_type_of(column) + (written != nullptr && written != &column ? "|" + plain_type_of(*written) : "");
  }

  std::string enumeration(std::size_t number) const {
    const Enumeration& members = *model_.enumerations[number];
    const std::string name = module_ + "." + names_.enumerations[number];
    std::string text =
        doc_line(members.doc) +
        (members.is_flags ? "---@class " + name + "\n---@field [integer] string\n" : "---@alias " + name + "\n");
    for (const Enumeration::Member& member : members.members)
      text +=
          members.is_flags ? field_line(member.name, "true?", member.doc) : "---| " + lua_string(member.name) + "\n";
    return text + (members.is_flags ? "\n" : "---| " + lua_string(unrecognised_member(members)) + "\n\n");
  }

  std::string table(std::size_t number) const {
    const std::string name = module_ + "." + names_.tables[number];
    const auto method = [&](const std::string& called, const std::string& parameters, const std::string& result) {
      return field_line(called, fmt::format("fun(self: {}{}): {}", name, parameters, result), "");
    };
    std::string key;
    std::size_t count = 0;
    for (const CodeModel::Column* part : model_.key_of(model_.shapes[number]))
      key += fmt::format(", key{}: {}{}", ++count, argument_of(*part), part->type->optional ? "|nil" : "");
    std::string text = fmt::format("---@class {}\n---@field [integer] {}\n", name, shape(number)) +
                       method("count", "", "integer") + method("each", "", "fun(): integer, " + shape(number)) +
                       method("referrers", ", record: table, field: string?", shape(number) + "[]");
    if (!key.empty())
      text +=
          method("find", key, shape(number) + "?") + method("find", ", record: " + shape(number), shape(number) + "?");
    for (const CodeModel::Column& column : model_.fields_of(model_.shapes[number])) {
      if (finds_records(*column.field))
        text += method("find_by_" + column.field->name, ", value: " + argument_of(column), shape(number) + "?");
    }
    return text + "\n";
  }

  const CodeModel& model_;
  std::string module_;
  ScriptTypeNames names_;
};

}  // namespace

Result<GeneratedFiles> generate_lua(const CodeModel& model, const std::string& name_space) {
  const std::vector<std::string> parts = namespace_parts(name_space, {"tabard"});
  if (parts.empty()) return Failure{quote(name_space) + " cannot name a Lua module"};
  const ScriptSyntax syntax{"{", "}", lua_string, [](const std::string& digits) { return lua_string(digits); }};
  const std::string schema =
      LuaAnnotations(model, parts.back()).write() + "\nlocal schema = " + script_schema(model, syntax);
  const std::string text = with_schema("lua/runtime.lua", "local schema = ", schema);
  // The annotation of `open` is the runtime's last word on any content.
  const std::string_view placeholder = "---@return table? content";
  const std::size_t at = text.rfind(placeholder);
  return GeneratedFiles{{parts.back() + ".lua", "-- Generated by tabard. Do not edit.\n" + text.substr(0, at) +
                                                    "---@return " + parts.back() + ".Content? content" +
                                                    text.substr(at + placeholder.size())}};
}

}  // namespace tabard
