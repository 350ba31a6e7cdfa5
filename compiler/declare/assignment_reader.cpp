#include "declare/assignment_reader.h"

#include <fmt/format.h>

#include "base/suggest.h"
#include "base/text.h"
#include "project/project_files.h"
#include "read/document.h"

namespace tabard {
namespace {

class AssignmentReader {
 public:
  AssignmentReader(std::string_view setting, Schema& schema, SourceSet& sources, Findings& findings)
      : whole_(command_line_text("--set", setting, sources, schema.arena)),
        rest_(whole_.text),
        schema_(schema),
        sources_(sources),
        findings_(findings) {}

  void read() {
    result_.position = whole_.position;
    if (!read_record() || !read_path() || !read_value()) return;
    for (const Range text : {result_.position, result_.value_position})
      schema_.assignment_starts[text.begin] = schema_.assignments.size();
    schema_.assignments.push_back(std::move(result_));
  }

 private:
  Range range_of(std::string_view part) const {
    return {advance(whole_.position, static_cast<std::size_t>(part.data() - whole_.text.data())), part.size()};
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool fail(std::string_view part, std::string message, std::string help = "") {
    report(findings_, built_in::bad_setting, range_of(part), std::move(message)).with_help(std::move(help));
    return false;
  }

  bool fail_form() {
    return fail(whole_.text, "`--set` takes `TABLE[KEY].FIELD=VALUE`, or a param's `NAME=VALUE`",
                "put it in quotes, so that the shell leaves the brackets alone");
  }

  bool fail_unknown(std::string_view name, std::string message, std::string help) {
    report(findings_, built_in::unknown_name, range_of(name), std::move(message)).with_help(std::move(help));
    return false;
  }

  // From an opening bracket to `end`, which starts with the closing one. What holds `end` itself needs quotes.
  std::optional<std::string_view> take_bracketed(std::string_view end) {
    const bool has_quote = rest_.size() > 1 && (rest_[1] == '"' || rest_[1] == '\'');
    const std::size_t quoted_end = has_quote ? rest_.find(rest_[1] + std::string(end), 2) : npos;
    if (quoted_end != npos) return take(quoted_end + 2).substr(2, quoted_end - 2);
    const std::size_t close = rest_.find(end);
    if (close == npos) return std::nullopt;
    return take(close + 1).substr(1, close - 1);
  }

  bool read_record() {
    const std::string_view name = trim(take(rest_.find('[')));
    result_.table = find_named(schema_.tables, name);
    if (result_.table == nullptr)
      return fail_unknown(name, "there is no table " + quote(name),
                          suggest_or_list(name, names_of(schema_.tables)).text);
    const std::optional<std::string_view> key = take_bracketed("].");
    if (!key) return fail_form();
    result_.key = *key;
    result_.key_position = range_of(*key);
    return true;
  }

  bool read_path() {
    const std::string_view start = rest_.substr(1);
    if (!read_field(*result_.table->shape)) return false;
    while (!trim(rest_).starts_with('=')) {
      const Assignment::Step last = result_.steps.back();
      if (!rest_.starts_with('.') && !rest_.starts_with('[')) return fail_form();
      const bool is_read = last.type->is_nested_record() ? read_field(*last.type->shape) : read_item(last);
      if (!is_read) return false;
    }
    result_.path = start.substr(0, start.size() - rest_.size());
    take(rest_.find('=') + 1);
    return true;
  }

  // A name may hold any character, so it is the longest that fits.
  bool read_field(const Shape& shape) {
    if (take(1) != ".") return fail_form();
    const Field* found = nullptr;
    for (const Field* field : shape.all_fields()) {
      if (!rest_.starts_with(field->name) || (found != nullptr && found->name.size() > field->name.size())) continue;
      const std::string_view after = trim(rest_.substr(field->name.size()));
      if (after.empty() || contains(".[=", after.substr(0, 1))) found = field;
    }
    if (found == nullptr) return fail_no_field(trim(take(rest_.find_first_of(".[="))), shape);
    const std::string_view name = take(found->name.size());
    result_.steps.push_back({found, std::nullopt, found->type, range_of(name)});
    if (found->is_computed()) {
      return fail(name, quote(name) + " is computed, so it cannot be set",
                  "set what it is computed from: " + quote(on_one_line(found->formula->text)));
    }
    if (schema_.is_key(*found)) return fail(name, quote(name) + " is a key, so it cannot be set");
    if (found->names_variant() || (found->is_variant() && trim(rest_).starts_with('=')))
      return fail(name, quote(name) + " decides which fields the record has, so it cannot be set");
    return true;
  }

  bool fail_no_field(std::string_view name, const Shape& shape) {
    std::string help = suggest_or_list(name, shape.field_names()).text;
    for (const Field& variant : shape.variants) {
      if (variant.type->shape->find(name) != nullptr)
        help = fmt::format("a variant's field is named through it, as in `{}.{}`", variant.name, name);
    }
    return fail_unknown(name, fmt::format("{} has no field {}", quote(shape.name), quote(name)), help);
  }

  bool read_item(const Assignment::Step& holder) {
    const Type& type = *holder.type;
    const std::string name = quote(holder.field->name);
    if (type.is_link())
      return fail(rest_.substr(0, rest_.find('=')), name + " refers to another record",
                  "name that by its own table and key");
    if (!type.is_collection())
      return fail(rest_.substr(0, rest_.find('=')),
                  fmt::format("{} is {}, which has no parts", name, quote(type.name())));
    std::optional<std::string_view> item;
    if (rest_.starts_with('[')) {
      item = take_bracketed("]");
    } else if (type.is(TypeKind::map) || holder.field->item_key != nullptr) {
      take(1);
      const bool has_parts = type.element->is_collection() || type.element->is_nested_record();
      item = trim(take(rest_.find_first_of(has_parts ? ".[=" : "=")));
    } else {
      return fail(rest_.substr(0, rest_.find('=')), name + " is a list",
                  fmt::format("name an item by its position, from 0, as in `{}[0]`", holder.field->name));
    }
    if (!item) return fail_form();
    result_.steps.push_back({holder.field, std::string(*item), type.element, range_of(*item)});
    return true;
  }

  bool read_value() {
    const Type& type = *result_.steps.back().type;
    const std::string_view text = type.is(TypeKind::string) ? rest_ : trim(rest_);
    result_.text = text;
    result_.value_position = range_of(text);
    const bool has_parts = type.is_collection() || type.is(TypeKind::record) || type.is(TypeKind::flags);
    if (has_parts && (text.starts_with('[') || text.starts_with('{'))) {
      const SourceFile& file =
          *sources_.add({.path = "<--set>", .format = &format_named("yaml"), .text = result_.text});
      result_.value_position = {file.start, text.size()};
      result_.value = read_document(file, schema_.arena, findings_);
      return result_.value != nullptr;
    }
    const bool is_null = text == "null" && type.optional;
    result_.value = schema_.arena.make(
        Node{.text = text, .position = result_.value_position, .kind = is_null ? NodeKind::null : NodeKind::scalar});
    return true;
  }

  const Node& whole_;
  std::string_view rest_;
  Schema& schema_;
  SourceSet& sources_;
  Findings& findings_;
  Assignment result_;
};

}  // namespace

void read_assignment(std::string_view setting, Schema& schema, SourceSet& sources, Findings& findings) {
  AssignmentReader(setting, schema, sources, findings).read();
}

}  // namespace tabard
