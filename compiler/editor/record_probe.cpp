#include "editor/record_probe.h"

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"
#include "database/cells.h"
#include "database/value_text.h"
#include "load/node_forms.h"
#include "read/respelling.h"

namespace tabard {
namespace {

using Role = Target::Role;

std::string describe(Role role) {
  switch (role) {
    case Role::value:
    case Role::numbered: return "";
    case Role::not_inherited: return "With this, children do not inherit the value.";
    case Role::unset: return "With this, what a parent gives is dropped.";
    case Role::merge_if: return "With this, the record merges into the earlier one of its key.";
    case Role::deletes: return "The key of an earlier record to remove.";
    case Role::inherit: return "The parents, which give what the record does not set.";
    case Role::parent_name: return "What children call this record.";
    case Role::abstract: return "With this, the record is only a parent.";
    case Role::span_first: return "The first of the keys that this stands for.";
    case Role::span_last: return "The last of the keys that this stands for.";
  }
  return "";
}

// What lies at the end of an edge. Under `attribute[key=attack]`, that is one step further.
Sighting::Name name_for(std::string text, const PlanNode& plan, bool looks_further = false) {
  Sighting::Name name{std::move(text)};
  for (const Target& target : plan.targets) {
    name.doc = describe(target.role);
    name.field = name.doc.empty() ? target.field : nullptr;
    if (name.field != nullptr) break;
  }
  if (plan.targets.empty() && looks_further && !plan.edges.empty()) return name_for(name.text, *plan.edges[0].next);
  return name;
}

// A numbered one gets the first number that its siblings lack.
std::vector<std::string> spellings_of(const Step& step, const Node& parent) {
  if (step.position || step.name == tag_name) return {};
  if (step.is_numbered) {
    int number = 1;
    while (parent.child(replace_all(step.name, "#", std::to_string(number))) != nullptr) ++number;
    return {replace_all(step.name, "#", std::to_string(number))};
  }
  if (!step.is_glob) return {step.name};
  std::vector<std::string> names = expand_braces(step.name);
  // Of `pocket*`, the start can be offered.
  for (std::string& name : names) {
    if (name.size() > 1 && name.ends_with('*')) name.pop_back();
  }
  std::erase_if(names, is_glob);
  return names;
}

bool is_from_elsewhere(const Path& path) {
  return path.special == Special::file || path.special == Special::path || path.special == Special::row;
}

}  // namespace

bool RecordProbe::holds_caret(const Node& record, bool has_further_rows) const {
  for (const Node* node = &record; node != nullptr; node = has_further_rows ? node->next : nullptr) {
    if (covers(node->position) || covers(node->name_position) || (node->tag != nullptr && covers(node->tag->position)))
      return true;
    if (node->first_child != nullptr && holds_caret(*node->first_child, true)) return true;
  }
  return false;
}

const Node* RecordProbe::named_at_caret(const Node& node) const {
  for (const Node& child : node) {
    if (covers(child.name_position)) return &child;
  }
  return nullptr;
}

Node* RecordProbe::find_valueless(Node& node) const {
  if (covers(node.name_position)) return is_empty(node) ? &node : nullptr;
  for (Node* child = node.first_child; child != nullptr; child = child->next) {
    if (Node* found = find_valueless(*child)) return found;
  }
  return nullptr;
}

Sighting& RecordProbe::add(Sighting::Kind kind, Range range) {
  Sighting& sighting = sightings_.emplace_back(Sighting{kind, table_, file_.offset(range), file_.offset(range.end())});
  const std::string_view written = file_.text_in(range);
  const bool is_markup = file_.format->layout == Format::Layout::markup;
  sighting.quote = is_markup ? '\0' : quote_around(file_, range);
  if (written.starts_with(is_markup ? '<' : sighting.quote)) {
    ++sighting.begin;
    if (written.size() > 1 && written.ends_with(sighting.quote)) --sighting.end;
  }
  return sighting;
}

Sighting& RecordProbe::add_name(const Node& named) {
  Sighting& sighting = add(Sighting::Kind::name, named.name_position);
  const std::string_view rest = trim(std::string_view(file_.text).substr(file_.offset(named.name_position.end())));
  if (named.is_attribute && !named.is_implied && !rest.starts_with('=')) {
    sighting.before_value = "=\"";
    sighting.after_value = "\"";
  } else if (named.kind == NodeKind::null && file_.format->sketch != nullptr && sighting.quote == 0 &&
             !rest.starts_with(':')) {
    sighting.before_value = ": ";
  }
  return sighting;
}

void RecordProbe::see_names(const Node& node, const PlanNode& plan, NameMatch match) {
  for (const Node& child : node) {
    if (child.kind != NodeKind::list) {
      see_selectors(child, child.name, plan, match);
      continue;
    }
    for (const Node& item : child) see_selectors(item, child.name, plan, match);
  }
  const Node* named = named_at_caret(node);
  if (named == nullptr || !seen_.insert(&plan).second) return;

  Sighting& sighting = add_name(*named);
  for (const PlanNode::Edge& edge : plan.edges) {
    const bool is_written = edge.step.matches(named->name, match) && edge.step.selects(*named, match);
    std::vector<std::string> spellings = spellings_of(edge.step, node);
    if (is_written && use_ == Caret::pointing) spellings = {std::string(named->name)};
    for (std::string& spelling : spellings) {
      Sighting::Name name = name_for(std::move(spelling), *edge.next, is_written && !edge.step.selectors.empty());
      const Type* type = name.field != nullptr ? name.field->type : nullptr;
      const bool has_parts = type != nullptr ? has_named_parts(*type) && !type->is(TypeKind::flags) &&
                                                   name.field->split.empty() && name.field->separators.empty()
                                             : !edge.next->edges.empty();
      if (named->is_attribute && has_parts) continue;
      const bool may_repeat =
          named->repeatable && (type == nullptr || type->is_collection() || type->is(TypeKind::flags));
      for (const Node& sibling : node)
        name.is_taken = name.is_taken || (!may_repeat && same_name(sibling.name, name.text, match));
      name.is_written = is_written;
      sighting.names.push_back(std::move(name));
    }
  }
}

// In `<attribute key="attack" value="3"/>`, the field is named by the value of `key`.
void RecordProbe::see_selectors(const Node& item, std::string_view name, const PlanNode& plan, NameMatch match) {
  for (const PlanNode::Edge& edge : plan.edges) {
    if (edge.step.selectors.empty() || !edge.step.matches(name, match)) continue;
    const Selector& selector = edge.step.selectors[0];
    const Node* chosen = Selector{selector.name, {}}.find(item, match);
    const Node* named = named_at_caret(item);
    if (chosen == nullptr && named != nullptr) add_name(*named).names.push_back({selector.name});
    if (chosen == nullptr || !selector.value || !covers(chosen->position)) continue;
    Sighting::Name option = name_for(*selector.value, *edge.next, true);
    option.is_written = same_name(chosen->text, *selector.value, match);
    add(Sighting::Kind::name, chosen->position).names.push_back(std::move(option));
  }
}

void RecordProbe::see_choice(const Node& node, std::span<const Selector> selectors, NameMatch match) {
  for (const Selector& selector : selectors) {
    const Node* chosen = Selector{selector.name, {}}.find(node, match);
    const Node* named = named_at_caret(node);
    if (chosen == nullptr && named != nullptr) add_name(*named).names.push_back({selector.name});
    if (chosen != nullptr && selector.value && covers(chosen->position))
      add(Sighting::Kind::name, chosen->position).names.push_back({*selector.value});
  }
}

void RecordProbe::see_value(const Node& node, const Type& type, const Field& field) {
  if (!covers(node.position) || std::ranges::any_of(field.from, is_from_elsewhere)) return;
  // An empty element has the position of its name.
  if (node.text.empty() || (use_ == Caret::typing && !contains(node.text, caret_mark))) return;
  Sighting& sighting = add(Sighting::Kind::value, node.position);
  sighting.type = &type;
  sighting.field = field.owner != nullptr ? &field : nullptr;
  sighting.text = node.text;
  sighting.is_tag = node.name == tag_name;
}

void RecordProbe::read_unsettled(const Value& value) {
  if (value.is_collection()) {
    for (const Value& item : value.items()) read_unsettled(item);
  }
  if (!value.is(ValueKind::record)) return;
  const Record& record = *value.record;
  for (const Field& field : FieldsOf(record)) read_unsettled(record[field.index]);
  if (record.shape->by == nullptr || !last_cell(record).is(ValueKind::list)) return;

  // Its parent may give it any variant.
  const Unsettled& unsettled = *last_cell(record).items()[0].unsettled;
  if (!holds_caret(*unsettled.nodes, true)) return;
  Findings ignored;
  for (const Field& variant : record.shape->variants)
    reader_.read_late(unsettled, *variant.type->shape, RecordReader::Foreign::dropped, ignored);
}

void RecordProbe::read_once(const Node& record, const Origin& origin) {
  Findings ignored;
  const Statement statement = reader_.read(record, origin, 0, ignored);
  if (statement.record != nullptr) read_unsettled(Value::of_record(statement.record));
  if (statement.directives == nullptr) return;
  const Directives& directives = *statement.directives;
  for (const Value& parent : directives.parents.is_present() ? directives.parents.items() : std::span<Value>()) {
    if (covers(parent.range())) add(Sighting::Kind::parent, parent.range());
  }
  if (covers(directives.deletes.range())) add(Sighting::Kind::deletion, directives.deletes.range());
}

void RecordProbe::read(const Node& record, const Origin& origin) {
  table_ = origin.table;
  if (origin.is_sheet && !has_seen_header_.insert(table_).second) return;
  read_once(record, origin);
  if (origin.is_sheet) return;

  // A map's key is only read once it has a value.
  Arena arena;
  Node* copy = copy_tree(record, arena);
  Node* valueless = find_valueless(*copy);
  if (valueless == nullptr) return;
  const std::size_t known = sightings_.size();
  const Sighting as_name = add_name(*valueless);
  sightings_.pop_back();
  valueless->text = "0";
  if (valueless->kind == NodeKind::null) valueless->kind = NodeKind::scalar;
  read_once(*copy, origin);
  for (Sighting& sighting : std::span(sightings_).subspan(known)) {
    sighting.before_value = as_name.before_value;
    sighting.after_value = as_name.after_value;
  }
}

std::optional<std::string> RecordProbe::key_of(const Node& record, const Origin& origin) {
  const Field* key = origin.table->single_key();
  if (key == nullptr || use_ != Caret::typing) return std::nullopt;
  Findings ignored;
  const Record* read = reader_.read(record, origin, 0, ignored).record;
  return read != nullptr && !read->is_abstract ? key_text(*read) : std::nullopt;
}

void RecordProbe::see_elements(const Node& parent, Requests requests, std::size_t depth) {
  for (const Node& child : parent) {
    if (child.kind != NodeKind::element || !holds_caret(child)) continue;
    if (!covers(child.name_position)) return see_elements(child, requests, depth + 1);
    if (!sightings_.empty() || use_ != Caret::typing) return;

    Sighting& sighting = add_name(child);
    for (const Request& request : requests) {
      if (request.records == nullptr || depth >= request.records->steps.size()) continue;
      for (std::string& name : spellings_of(request.records->steps[depth], parent))
        sighting.names.push_back({std::move(name)});
    }
    for (const Node& sibling : parent) {
      if (sibling.kind == NodeKind::element && &sibling != &child)
        sighting.names.push_back({std::string(sibling.name)});
    }
    return;
  }
}

}  // namespace tabard
