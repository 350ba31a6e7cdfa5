#include "editor/completion.h"

#include <algorithm>
#include <set>

#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "editor/caret.h"
#include "editor/expression_names.h"
#include "editor/field_docs.h"
#include "load/contributions.h"
#include "load/links.h"
#include "read/respelling.h"

namespace tabard {
namespace {

using Kind = Offer::Kind;
using Use = Vocabulary::Use;

// Of more names than this, an editor gets those that fit best, and asks again at the next letter.
constexpr std::size_t most_names = 500;

bool starts_ignoring_case(std::string_view text, std::string_view start) {
  return text.size() >= start.size() &&
         std::ranges::equal(text.substr(0, start.size()), start, {}, ascii_lower, ascii_lower);
}

// What content writes for a value of a field with `extract`: the value between the pattern's plain ends.
std::string before_extraction(const std::string& value, const Field* field) {
  if (field == nullptr || !field->extract) return value;
  const std::string& pattern = field->extract->text();
  const auto plain = [](std::string_view part) {
    return replace_all(replace_all(replace_all(part, "^", ""), "$", ""), "\\", "");
  };
  const std::string whole =
      plain(pattern.substr(0, pattern.find('('))) + value + plain(pattern.substr(pattern.rfind(')') + 1));
  return field->extract->extract(value) != value && field->extract->extract(whole) == value ? whole : value;
}

class ContentCompletion {
 public:
  ContentCompletion(const Vocabulary& vocabulary, const FileSystem& disk, const FileOrder& order, std::string_view text,
                    std::size_t caret)
      : vocabulary_(vocabulary),
        disk_(disk),
        format_(*order.format),
        text_(text),
        caret_(caret),
        view_(look_at(order, vocabulary.schema(), text, caret, Caret::typing)) {}

  Offers run() {
    for (const Sighting& sighting : view_.sightings) {
      sighting_ = &sighting;
      switch (sighting.kind) {
        case Sighting::Kind::name: offer_names(); break;
        case Sighting::Kind::value: offer_values(*sighting.type); break;
        case Sighting::Kind::parent: offer_keys(*sighting.table, Use::parent, nullptr); break;
        case Sighting::Kind::deletion: offer_keys(*sighting.table, Use::reference, nullptr); break;
      }
    }
    return std::move(offers_);
  }

 private:
  // A text that runs over several lines is replaced only on the caret's.
  std::size_t begin() const {
    const std::size_t line = text_.substr(0, caret_).find_last_of("\r\n") + 1;
    const std::size_t first = sighting_->begin >= line ? sighting_->begin : text_.find_first_not_of(" \t", line);
    return std::min(first, caret_);
  }
  std::size_t end() const {
    return sighting_->end > std::min(text_.find_first_of("\r\n", caret_), text_.size())
               ? caret_
               : std::max(sighting_->end, caret_);
  }
  std::string_view typed() const { return text_.substr(begin(), caret_ - begin()); }

  // A name needs quotes only where it is followed by a colon of our own: elsewhere the format has taken it as it is.
  std::string spell(const std::string& text) const {
    const Sighting& at = *sighting_;
    const bool is_name =
        at.kind == Sighting::Kind::name || text_.substr(begin() - std::min<std::size_t>(begin(), 1)).starts_with('<');
    const bool is_bare = at.quote == 0 && !at.is_tag && format_.spell_text != nullptr;
    if (is_bare && (!is_name || format_.sketch != nullptr)) return format_.spell_text(text);
    return escape_typed(format_, text, at.quote);
  }

  Offer* add(Kind kind, const std::string& label, std::string detail, std::string doc) {
    if (!labels_.insert(label).second) return nullptr;
    const std::string text = spell(before_extraction(label, sighting_->field)) + std::string(sighting_->before_value);
    return &offers_.items.emplace_back(Offer{kind, label, std::move(detail), std::move(doc), begin(), end(), text,
                                             std::string(sighting_->after_value)});
  }

  // Numbers and truths have no quotes in any format.
  void add_bare(Kind kind, const std::string& label, const std::string& text, std::string detail, std::string doc) {
    Offer* offer = add(kind, label, std::move(detail), std::move(doc));
    if (offer != nullptr && sighting_->before_value.empty()) offer->text = before_extraction(text, sighting_->field);
  }

  void offer_names() {
    for (const Sighting::Name& name : sighting_->names) {
      if (name.is_taken) continue;
      if (name.field == nullptr) {
        add(Kind::word, name.text, "", name.doc);
      } else {
        add(Kind::field, name.text, name.field->type->name(), document_field(*name.field));
      }
    }
  }

  void offer_values(const Type& type) {
    const Field* field = sighting_->field;
    if (field != nullptr && field->names_variant()) {
      for (const Field& variant : field->owner->variants) {
        const Shape& own = *variant.type->shape;
        for (const std::string& name : own.names) add(Kind::variant, name, field->owner->name, own.doc);
      }
    } else if (type.enumeration != nullptr) {
      offer_members(*type.enumeration);
    } else if (type.is_link()) {
      for (const Type* target : targets_of(type)) offer_keys(*target->shape->table, Use::reference, target->target);
    } else if (type.is(TypeKind::asset)) {
      offer_files(field != nullptr ? field->root : "");
    } else if (type.is(TypeKind::boolean)) {
      for (const char* word : {"true", "false"}) add_bare(Kind::word, word, word, "", "");
    } else if (field != nullptr && field == sighting_->table->single_key() &&
               may_be_patched(*sighting_->table, vocabulary_.schema())) {
      offer_keys(*sighting_->table, Use::reference, nullptr);
    }
  }

  void offer_members(const Enumeration& members) {
    for (const Enumeration::Member& member : members.members) {
      if (format_.numbers_members && sighting_->quote == 0) {
        add_bare(Kind::member, member.name, std::to_string(member.value), members.name, member.doc);
      } else {
        add(Kind::member, member.name, members.name, member.doc);
      }
    }
  }

  void offer_keys(const Table& table, Use use, const Field* unique) {
    std::vector<std::string_view> names;
    vocabulary_.for_each_name(table, use, unique, [&](std::string_view name) { names.push_back(name); });
    const bool goes_by_key = unique == nullptr && (use == Use::reference || !table.parent_name);
    for (const auto& [of, key] : view_.keys) {
      if (of == &table && goes_by_key) names.push_back(key);
    }
    if (names.size() > most_names) {
      const std::string_view letters = typed().substr(typed().find_last_of(":/") + 1);
      std::erase_if(names, [&](std::string_view name) { return !has_in_order(name, letters); });
      std::ranges::stable_partition(names, [&](std::string_view name) { return starts_ignoring_case(name, typed()); });
      names.resize(std::min(names.size(), most_names));
      offers_.is_cut = true;
    }
    const Field* named_by = unique != nullptr ? unique : table.single_key();
    const bool are_numbers = named_by != nullptr && named_by->type->is(TypeKind::integer);
    for (const std::string_view view : names) {
      const std::string name(view);
      if (are_numbers && parse_integer(name)) {
        add_bare(Kind::record, name, name, table.name, table.shape->doc);
      } else {
        add(Kind::record, name, table.name, table.shape->doc);
      }
    }
  }

  // One folder at a time, in every layer.
  void offer_files(const std::string& root) {
    const std::string folder(typed().substr(0, typed().rfind('/') + 1));
    const std::size_t scheme = folder.find("://");
    const std::string inside = folder.substr(scheme == npos ? 0 : scheme + 3);
    const bool is_extracted = sighting_->field != nullptr && sighting_->field->extract;
    for (const Layer& layer : vocabulary_.schema().layers) {
      const std::string path = resolve_path(resolve_path(layer.folder, root),
                                            inside.substr(is_extracted && inside.starts_with('/') ? 1 : 0));
      if (!is_inside(layer.folder, path) || disk_.status(path).kind != FileKind::folder) continue;
      Result<std::vector<FolderEntry>> entries = disk_.list(path);
      if (!entries) continue;
      std::ranges::sort(*entries, {}, &FolderEntry::name);
      for (const FolderEntry& entry : *entries) {
        if (entry.name.starts_with('.')) continue;
        const std::string label = folder + entry.name + (entry.is_folder ? "/" : "");
        Offer* offer = add(entry.is_folder ? Kind::folder : Kind::file, label, "", "");
        if (offer != nullptr && !folder.empty()) offer->text = spell(label);
      }
    }
    offers_.is_cut = true;
  }

  const Vocabulary& vocabulary_;
  const FileSystem& disk_;
  const Format& format_;
  std::string_view text_;
  std::size_t caret_;
  CaretView view_;
  const Sighting* sighting_ = nullptr;
  std::set<std::string> labels_;
  Offers offers_;
};

}  // namespace

Offers complete(const Vocabulary& vocabulary, const FileSystem& disk, const std::string& path, std::string_view text,
                std::size_t caret) {
  if (is_schema_file(path, vocabulary.schema())) return complete_expression(vocabulary.schema(), text, caret);
  const std::optional<FileOrder> order = order_for(path, vocabulary.schema());
  return order ? ContentCompletion(vocabulary, disk, *order, text, caret).run() : Offers();
}

}  // namespace tabard
