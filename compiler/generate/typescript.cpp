// Writes one JavaScript module, of the runtime and the schema, and its declarations for TypeScript.
#include <fmt/format.h>

#include "base/text.h"
#include "bundle/columns.h"
#include "generate/names.h"
#include "generate/script_schema.h"

namespace tabard {
namespace {

// `<` could end a script element that the module is pasted into.
std::string javascript_string(std::string_view text) {
  std::string result = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const auto c = static_cast<std::uint32_t>(next_character(text, at));
    const bool is_plain = c >= ' ' && c < 0x7F && c != '"' && c != '\\' && c != '<';
    result += is_plain ? std::string{static_cast<char>(c)} : fmt::format("\\u{{{:x}}}", c);
  }
  return result + '"';
}

class TypescriptDeclarations {
 public:
  explicit TypescriptDeclarations(const CodeModel& model)
      : model_(model),
        names_(model,
               {"Content", "Dice", "Asset", "Int64", "Table", "MapView", "BundleError", "Error", "Iterable", "Iterator",
                "ReadonlyArray", "ReadonlyMap", "Uint8Array", "ArrayBuffer", "ArrayBufferView", "Symbol"}) {}

  std::string write() const {
    std::string text;
    for (std::size_t i = 0; i < model_.enumerations.size(); ++i) {
      const Enumeration& enumeration = *model_.enumerations[i];
      std::vector<std::string> members;
      for (const std::string& name : enumeration.names()) members.push_back(javascript_string(name));
      if (!enumeration.is_flags) members.push_back(javascript_string(unrecognised_member(enumeration)));
      text += fmt::format("{}export type {} = {};\n\n", doc_line("", enumeration.doc), names_.enumerations[i],
                          members.empty() ? "never" : join(members, " | "));
    }
    for (std::size_t i = 0; i < model_.shapes.size(); ++i) {
      text += fmt::format("{}export interface {} {{\n", doc_line("", model_.shapes[i].shape->doc), names_.shapes[i]);
      for (const CodeModel::Column& column : model_.fields_of(model_.shapes[i]))
        text += member(column.field->name, type_of(column), column.field->doc);
      text += "}\n\n";
    }
    std::string content = "export interface Content {\n";
    for (std::size_t i = 0; i < names_.tables.size(); ++i) {
      text += table(i);
      content += member(model_.shapes[i].shape->name, names_.tables[i], model_.shapes[i].shape->doc);
    }
    return text + content + "}";
  }

 private:
  static std::string doc_line(std::string_view indentation, std::string_view doc) {
    return doc.empty() ? "" : fmt::format("{}/** {} */\n", indentation, replace_all(comment_text(doc), "*/", "* /"));
  }
  static std::string property(const std::string& name) {
    return plain_identifier(name) == name ? name : javascript_string(name);
  }
  static std::string member(const std::string& name, const std::string& type, std::string_view doc) {
    return fmt::format("{}  readonly {}: {};\n", doc_line("  ", doc), property(name), type);
  }

  std::string type_of(const CodeModel::Column& column) const {
    return column.type->optional ? plain_type_of(column) + " | null" : plain_type_of(column);
  }

  std::string plain_type_of(const CodeModel::Column& column) const {
    using enum runtime::Kind;
    switch (column.kind) {
      case none:
      case boolean: return "boolean";
      case integer:
      case unsigned_integer: return fits_double(column) ? "number" : "Int64";
      case real: return "number";
      case string: return "string";
      case dice: return "Dice";
      case asset: return "Asset";
      case enumeration: return names_.enumerations[column.target];
      case flags: return "ReadonlyArray<" + names_.enumerations[column.target] + ">";
      case record:
      case reference: return names_.shapes[column.target];
      case list: return "ReadonlyArray<" + type_of(model_.columns[column.target]) + ">";
      case map: break;
    }
    const CodeModel::Column& keys = model_.columns[column.target + 1];
    return fmt::format("MapView<{}, {}, {}>", plain_type_of(keys), type_of(model_.columns[column.target]),
                       argument_of(keys));
  }

  // A reference is its record or its key.
  std::string argument_of(const CodeModel::Column& column) const {
    const CodeModel::Column* written = model_.written_as(column);
    return plain_type_of(column) + (written != nullptr && written != &column ? " | " + plain_type_of(*written) : "");
  }

  std::string table(std::size_t number) const {
    const std::string& record = names_.shapes[number];
    std::vector<std::string> key;
    for (const CodeModel::Column* part : model_.key_of(model_.shapes[number]))
      key.push_back(
          fmt::format("key{}: {}{}", key.size() + 1, argument_of(*part), part->type->optional ? " | null" : ""));
    std::string text = fmt::format("export interface {} extends Table<{}> {{\n", names_.tables[number], record);
    if (!key.empty()) {
      text += fmt::format(
          "  find({0}): {1} | undefined;\n  /** This bundle's record with the key of one from another. */\n  "
          "find(record: {1}): {1} | undefined;\n",
          join(key, ", "), record);
    }
    for (const CodeModel::Column& column : model_.fields_of(model_.shapes[number])) {
      if (finds_records(*column.field))
        text += fmt::format("  {}(value: {}): {} | undefined;\n", property("find_by_" + column.field->name),
                            argument_of(column), record);
    }
    return text + "}\n\n";
  }

  const CodeModel& model_;
  ScriptTypeNames names_;
};

}  // namespace

Result<GeneratedFiles> generate_typescript(const CodeModel& model, const std::string& name_space) {
  const std::vector<std::string> parts = namespace_parts(name_space, {});
  if (parts.empty()) return Failure{quote(name_space) + " cannot name a module"};
  const ScriptSyntax syntax{"[", "]", javascript_string, [](const std::string& digits) { return digits + "n"; }};
  const std::string heading = "// Generated by tabard. Do not edit.\n";
  return GeneratedFiles{
      {parts.back() + ".mjs", heading + with_schema("javascript/runtime.mjs", "const schema = ",
                                                    "const schema = " + script_schema(model, syntax) + ";")},
      {parts.back() + ".d.mts", heading + with_schema("javascript/declarations.d.mts", "export interface Content ",
                                                      TypescriptDeclarations(model).write())}};
}

}  // namespace tabard
