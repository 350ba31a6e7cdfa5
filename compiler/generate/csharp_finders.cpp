#include "generate/csharp_finders.h"

#include <fmt/format.h>

#include "base/text.h"
#include "bundle/columns.h"
#include "generate/names.h"

namespace tabard {
namespace {

class FinderWriter {
 public:
  using Column = CodeModel::Column;

  FinderWriter(const CodeModel& model, const std::function<std::string(const Column&)>& type_of,
               const std::function<std::string(std::size_t)>& record_type)
      : model_(model), type_of_(type_of), record_type_(record_type) {}

  std::string write() {
    for (std::size_t i = 0; i < model_.shapes.size() && model_.shapes[i].shape->table != nullptr; ++i) {
      add_find(i);
      add_fields(i);
    }
    for (const Column& column : model_.columns) {
      if (column.kind == runtime::Kind::map) add_map(model_.columns[column.target + 1]);
    }
    return text_;
  }

 private:
  // A type that a value may be given as, and the code that makes a `KeyPart` of `@`.
  struct Way {
    std::string type, part;
  };

  // An overload that is there already is not written again.
  void add(const std::string& signature, const std::string& body) {
    if (signatures_.insert(signature).second) text_ += fmt::format("    {} {}\n", signature, body);
  }

  void add_names(const Column& column) {
    std::string tests;
    for (const Enumeration::Member& member : column.type->enumeration->members)
      tests += fmt::format("        if ((long)value == {}L) return {};\n", member.value, csharp_string(member.name));
    add(fmt::format("static string NameOf({}? value)", type_of_(column)),
        "\n    {\n        if (value == null) return null;\n" + tests + "        return \"\";\n    }");
  }

  Way way_of(const Column& column, bool is_optional) {
    const std::string mark = is_optional ? "?" : "";
    const std::string of = "global::Tabard.KeyPart.Of";
    if (column.kind == runtime::Kind::reference)
      return {type_of_(column) + mark,
              is_optional ? "(@.HasValue ? @.Value.key : default(global::Tabard.KeyPart))" : "@.key"};
    if (column.kind == runtime::Kind::string) return {"string", of + "(@)"};
    if (column.kind == runtime::Kind::enumeration) {
      add_names(column);
      return {type_of_(column) + mark, of + "(NameOf(@))"};
    }
    std::string type = column.type->is_unsigned && column.type->bits == 64 ? "ulong" : "long";
    if (column.kind == runtime::Kind::boolean) type = "bool";
    return {type + mark, of + "((" + type + "?)@)"};
  }

  // A reference is its record or its key. `null` could not choose between an optional record and a string.
  std::vector<Way> ways_of(const Column& column, bool is_optional) {
    std::vector<Way> ways{way_of(column, is_optional)};
    const Column* written = column.kind == runtime::Kind::reference ? model_.written_as(column) : nullptr;
    if (written != nullptr && !(is_optional && written->kind == runtime::Kind::string))
      ways.push_back(way_of(*written, false));
    return ways;
  }

  std::string opening(std::size_t table, const std::string& name) const {
    return fmt::format("public static {0}? {1}(this global::Tabard.TableView<{0}> table", record_type_(table), name);
  }

  void add_find(std::size_t table) {
    const std::vector<const Column*> key = model_.key_of(model_.shapes[table]);
    if (key.empty()) return;
    // Parameters and statements, for each choice of ways. Past three references, the others are only records.
    std::vector<std::pair<std::string, std::string>> overloads(1);
    for (std::size_t i = 0; i < key.size(); ++i) {
      std::vector<Way> ways = ways_of(*key[i], key[i]->type->optional);
      if (overloads.size() >= 8) ways.resize(1);
      const std::string name = fmt::format("key{}", key.size() > 1 ? std::to_string(i + 1) : "");
      for (const auto& [parameters, statements] : std::exchange(overloads, {})) {
        for (const Way& way : ways)
          overloads.emplace_back(parameters + ", " + way.type + " " + name,
                                 statements + "parts.Add(" + replace_all(way.part, "@", name) + "); ");
      }
    }
    const std::string find = opening(table, "Find");
    add(find + ", " + record_type_(table) + " key)", "=> table.FindAgain(key.key);");
    for (const auto& [parameters, statements] : overloads)
      add(find + parameters + ")",
          "{ var parts = default(global::Tabard.KeyParts); " + statements + "return table.FindParts(ref parts); }");
    if (key.size() == 1 && key[0]->kind == runtime::Kind::string)
      text_ += fmt::format("{}    {}, global::System.ReadOnlySpan<byte> utf8) => table.FindUtf8(utf8);\n#endif\n",
                           if_modern_csharp, find);
    if (key.size() == 1 && key[0]->type->is(TypeKind::integer))
      add("[global::System.Obsolete(\"This table's key is a number.\")] " + find + ", string key)",
          "=> global::TabardExtensions.Find(table, new object[] { key });");
  }

  void add_fields(std::size_t table) {
    std::set<std::string> taken;
    const std::vector<std::string> names =
        distinct_identifiers(model_.field_names(model_.shapes[table]), camel_identifier, taken);
    const auto fields = model_.fields_of(model_.shapes[table]);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      for (const Way& way : finds_records(*fields[i].field) ? ways_of(fields[i], false) : std::vector<Way>()) {
        add(fmt::format("{}, {} value)", opening(table, "FindBy" + names[i]), way.type),
            fmt::format("=> table.FindByField({}, {});", i, replace_all(way.part, "@", "value")));
      }
      for (const std::uint32_t target : model_.targets_of(fields[i])) {
        add(fmt::format("public static global::Tabard.Referrers<{0}> ReferrersBy{1}(this global::Tabard.TableView<{0}> "
                        "table, {2} target)",
                        record_type_(table), names[i], record_type_(target)),
            fmt::format("=> table.ReferrersByField({}, target.key);", i));
      }
    }
  }

  // The runtime has those for strings and numbers.
  void add_map(const Column& keys) {
    if (keys.kind != runtime::Kind::reference && keys.kind != runtime::Kind::enumeration) return;
    for (const Way& way : ways_of(keys, false)) {
      add(fmt::format(
              "public static bool TryGetValue<TValue>(this global::Tabard.ListView<global::System.Collections.Generic."
              "KeyValuePair<{}, TValue>> map, {} key, out TValue value)",
              type_of_(keys), way.type),
          fmt::format("=> map.TryGetPart({}, out value);", replace_all(way.part, "@", "key")));
    }
  }

  const CodeModel& model_;
  const std::function<std::string(const Column&)>& type_of_;
  const std::function<std::string(std::size_t)>& record_type_;
  std::set<std::string> signatures_;
  std::string text_;
};

}  // namespace

std::string csharp_string(std::string_view text) {
  std::string result = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const auto c = static_cast<std::uint32_t>(next_character(text, at));
    if (c >= ' ' && c < 0x7F && c != '"' && c != '\\') {
      result += static_cast<char>(c);
    } else {
      result += c > 0xFFFF ? fmt::format("\\U{:08x}", c) : fmt::format("\\u{:04x}", c);
    }
  }
  return result + '"';
}

std::string csharp_finders(const CodeModel& model, const std::string& class_name,
                           const std::function<std::string(const CodeModel::Column&)>& type_of,
                           const std::function<std::string(std::size_t)>& record_type) {
  return fmt::format("public static class {}\n{{\n{}}}\n", class_name,
                     FinderWriter(model, type_of, record_type).write());
}

}  // namespace tabard
