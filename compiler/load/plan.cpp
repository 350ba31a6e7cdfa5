#include "load/plan.h"

#include <algorithm>
#include <iterator>

#include "base/glob.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

using Role = Target::Role;

template <class Visit>
void for_each_path(const Shape& shape, Visit visit) {
  for (const Field& field : shape.fields) {
    for (std::size_t i = 0; i < field.from.size(); ++i)
      visit(field.from[i], Target{Role::value, &field, static_cast<std::uint16_t>(i + 1)});
    for (std::size_t i = 0; i < field.numbered.size(); ++i)
      visit(field.numbered[i].second, Target{Role::numbered, &field, static_cast<std::uint16_t>(i)});
    if (field.not_inherited_if) visit(*field.not_inherited_if, Target{Role::not_inherited, &field});
    if (field.unset_by) visit(*field.unset_by, Target{Role::unset, &field});
  }
  const Table* table = shape.table;
  if (table == nullptr) return;
  for (const Path& path : table->merge_if) visit(path, Target{Role::merge_if});
  for (const auto& [path, role] : {std::pair{&table->deletes, Role::deletes},
                                   {&table->inherit, Role::inherit},
                                   {&table->parent_name, Role::parent_name},
                                   {&table->abstract, Role::abstract},
                                   {&table->span_first, Role::span_first},
                                   {&table->span_last, Role::span_last}}) {
    if (*path) visit(**path, Target{role});
  }
}

// Those of its variants too.
template <class Visit>
void for_every_path(const Shape& shape, Visit visit) {
  for_each_path(shape, visit);
  for (const Field& variant : shape.variants) for_each_path(*variant.type->shape, visit);
}

const Selector* valued_selector(const Step& step) {
  return !step.selectors.empty() && step.selectors[0].value ? step.selectors.data() : nullptr;
}

// What a step could be written as. A numbered one gets the number that `written` has.
std::vector<std::string> names_like(const Step& step, std::string_view written) {
  if (!step.is_numbered) return expand_braces(step.name);
  std::string digits;
  std::ranges::copy_if(written, std::back_inserter(digits), is_digit);
  return {replace_all(step.name, "#", digits.empty() ? "1" : digits)};
}

const Field* plain_field_behind(const PlanNode::Edge& edge) {
  const PlanNode& next = *edge.next;
  if (edge.step.name == "*" || !edge.step.selectors.empty() || next.is_entered || next.targets.size() != 1)
    return nullptr;
  const Target& target = next.targets[0];
  if (!target.is_simple || target.special != Special::none) return nullptr;
  return target.field->none.empty() && !target.field->extract && !target.field->names_variant() ? target.field
                                                                                                : nullptr;
}

}  // namespace

Plan::Plan(const Shape& shape, Part part, const std::vector<std::string>& ignored, NameMatch match, bool by_name)
    : nodes_(1), match_(match), is_by_name_(by_name) {
  root().is_entered = true;
  for (const std::string& glob : ignored) ignored_.push_back(comparable_name(glob, match));
  const auto is_wanted = [&](const Field* field) { return part == Part::all || field == shape.by; };
  for (const Shape* one : {shape.variant != nullptr ? shape.variant->owner : nullptr, &shape}) {
    if (one == nullptr) continue;
    for (const std::string& glob : one->ignore) ignored_.push_back(comparable_name(glob, match));
    for_each_path(*one, [&](const Path& path, Target target) {
      const Field* field = target.field;
      target.is_simple = target.role == Role::value && !by_name && field->from.size() == 1 && !field->unset_by &&
                         !field->not_inherited_if && !field->type->is_collection() &&
                         !field->type->is(TypeKind::record) && !field->type->is(TypeKind::flags);
      if (is_wanted(field)) add(path, target);
    });
    for (const Field& field : one->fields) {
      if (by_name && !field.is_computed() && is_wanted(&field))
        add(own_names_.emplace_back(Path::of_name(field.name)), {Role::value, &field});
    }
  }
  if (const Table* table = (shape.variant != nullptr ? *shape.variant->owner : shape).table) add_selected_names(*table);

  for_every_path(shape, [&](const Path& path, Target /*target*/) {
    if (path.steps.empty()) {
      reads_text_ = reads_text_ || path.special == Special::text || path.special == Special::none;
    } else {
      const Step& step = path.steps[0];
      reads_items_ = reads_items_ || step.position || step.name == "*" || !step.selectors.empty();
    }
  });
}

// `records: "*[type=entity]"` has read `type`, so that is no unknown name.
void Plan::add_selected_names(const Table& table) {
  for (const Source& source : table.sources) {
    if (!source.records) continue;
    for (const Selector& selector : source.records->last_selectors()) {
      const Step step{selector.name};
      edge_for(root(), step);
    }
  }
}

PlanNode::Edge& Plan::edge_for(PlanNode& node, const Step& step) {
  for (const std::uint32_t i : node.steps.candidates(step.name)) {
    if (node.edges[i].step == step) return node.edges[i];
  }
  node.steps.add(&step);
  return node.edges.emplace_back(PlanNode::Edge{step, &nodes_.emplace_back()});
}

void Plan::add(const Path& path, Target target) {
  PlanNode* node = &root();
  for (const Step& step : path.steps) {
    node->is_entered = true;
    if (step.is_any_depth()) {
      if (node->any_depth == nullptr) node->any_depth = &nodes_.emplace_back();
      node = node->any_depth;
      node->is_below_any_depth = node->is_entered = true;
      continue;
    }
    node->has_positions = node->has_positions || step.position;
    PlanNode::Edge& edge = edge_for(*node, step);
    if (step.name == tag_name && !step.is_quoted) node->tag_edge = &edge;
    node = edge.next;
  }
  target.special = path.special;
  target.last_step = path.steps.empty() ? nullptr : &path.steps.back();
  target.is_entry = !path.steps.empty() && path.steps.back().is_glob;
  node->targets.push_back(target);
}

bool Plan::is_ignored(std::string_view name) const {
  const std::string comparable = comparable_name(name, match_);
  return std::ranges::any_of(ignored_, [&](const std::string& glob) { return matches_name(glob, comparable); });
}

PlanNode::Name& Plan::look_up(PlanNode& node, std::string_view name) {
  return node.names.get(name, [&](PlanNode::Name& entry) {
    // Namespace declarations and schema hints belong to XML, not to the content.
    entry.is_ignored = is_ignored(name) || name == "xmlns" || name.starts_with("xmlns:") || name.starts_with("xsi:") ||
                       name.starts_with("xml:") || name.ends_with(":nil");
    for (const std::uint32_t i : node.steps.candidates(name)) {
      PlanNode::Edge& edge = node.edges[i];
      if (!edge.step.matches(name, match_)) continue;
      const Selector* selector = valued_selector(edge.step);
      if (selector != nullptr && entry.by_value == nullptr) {
        entry.selector = selector->name;
        entry.by_value = std::make_unique<NameMemory<PlanNode::Name>>();
      }
      if (selector == nullptr || selector->name != entry.selector) entry.edges.push_back(&edge);
    }
    if (entry.edges.size() == 1 && entry.by_value == nullptr && !node.is_below_any_depth)
      entry.plain_field = plain_field_behind(*entry.edges[0]);
  });
}

PlanNode::Name& Plan::look_up_value(PlanNode& node, PlanNode::Name& name, std::string_view value) {
  return name.by_value->get(value, [&](PlanNode::Name& entry) {
    entry.is_ignored = is_ignored(value);
    for (PlanNode::Edge& edge : node.edges) {
      const Selector* selector = valued_selector(edge.step);
      if (selector != nullptr && selector->name == name.selector && edge.step.matches(name.name, match_) &&
          same_name(*selector->value, value, match_)) {
        entry.edges.push_back(&edge);
      }
    }
  });
}

void Plan::find_meant(const PlanNode& node, const PlanNode::Name* of_name, PlanNode::Name& unknown) {
  Suggestion any(unknown.name);
  Suggestion near(unknown.name);
  std::string first_near;
  for (const PlanNode::Edge& edge : node.edges) {
    const Selector* selector = valued_selector(edge.step);
    if (of_name != nullptr && (selector == nullptr || !edge.step.matches(of_name->name, NameMatch::header))) continue;
    for (const std::string& known :
         of_name != nullptr ? std::vector{*selector->value} : names_like(edge.step, unknown.name)) {
      if (is_glob(known) || known == unknown.name) continue;
      any.consider(known);
      if (!is_near_miss(unknown.name, known)) continue;
      near.consider(known);
      first_near = known;
    }
  }
  unknown.is_near_miss = !first_near.empty();
  if (unknown.is_near_miss) {
    unknown.meant = near.best().empty() ? first_near : near.best();
  } else {
    unknown.meant = any.best();
  }
}

std::vector<const Shape*> variants_reading(const Shape& holder, std::string_view name, bool is_first, NameMatch match) {
  const auto names_it = [&](const Step& step) {
    if (const Selector* selector = valued_selector(step);
        selector != nullptr && same_name(*selector->value, name, match))
      return true;
    return step.name != "*" && !step.is_any_depth() && step.matches(name, match);
  };
  std::vector<const Shape*> readers;
  for (const Field& variant : holder.variants) {
    bool reads = false;
    for_each_path(*variant.type->shape, [&](const Path& path, Target /*target*/) {
      const std::size_t count = is_first ? std::min<std::size_t>(path.steps.size(), 1) : path.steps.size();
      reads = reads || std::ranges::any_of(std::span(path.steps).first(count), names_it);
    });
    if (reads) readers.push_back(variant.type->shape);
  }
  return readers;
}

bool reads_any_name(const Shape& shape) {
  bool reads = false;
  for_each_path(shape, [&](const Path& path, Target /*target*/) {
    const auto is_any = [](const Step& step) { return step.name == "*" || step.is_any_depth(); };
    reads = reads || (path.steps.empty() && path.special == Special::none) || std::ranges::any_of(path.steps, is_any);
  });
  return reads;
}

bool is_named_by_key(const Shape& shape) {
  const auto is_own_key = [](const Path& path) { return path.steps.empty() && path.special == Special::key; };
  return shape.by != nullptr && std::ranges::any_of(shape.by->from, is_own_key);
}

bool is_key_column(const Table& table, std::string_view name, std::size_t position) {
  const std::string_view group = trim(name.substr(0, name.find_first_of("./")));
  const auto reads_it = [&](const Path& path) {
    if (path.steps.empty()) return false;
    if (name.empty()) return path.steps[0].position == position;
    if (path.steps.size() == 1) return path.steps[0].matches(name, NameMatch::header);
    return path.steps[0].matches(group, NameMatch::header) &&
           path.steps.back().matches(trim(name.substr(name.find_last_of("./") + 1)), NameMatch::header);
  };
  return std::ranges::any_of(table.key, [&](const Field* part) { return std::ranges::any_of(part->from, reads_it); });
}

ColumnNames::ColumnNames(const Table& table) : table_(table) {
  for_every_path(*table.shape, [&](const Path& path, Target target) {
    paths_.emplace_back(&path, target);
    index_.add(path.steps.empty() ? nullptr : path.steps.data());
  });
}

template <class Visit>
void ColumnNames::for_paths_like(std::string_view name, std::string_view group, Visit visit) const {
  for (const std::uint32_t i : index_.candidates(name)) visit(*paths_[i].first, paths_[i].second);
  if (group == name) return;
  for (const std::uint32_t i : index_.candidates(group)) visit(*paths_[i].first, paths_[i].second);
}

bool ColumnNames::knows(std::string_view name) const {
  bool knows = std::ranges::any_of(table_.shape->ignore, [&](const std::string& glob) {
    return !is_glob(glob) && same_name(glob, name, NameMatch::header);
  });
  for_paths_like(name, name, [&](const Path& path, Target /*target*/) {
    if (knows || path.steps.empty() || path.steps[0].name == "*" || path.steps[0].position) return;
    knows = path.steps[0].matches(name, NameMatch::header);
  });
  return knows;
}

bool ColumnNames::may_read(std::string_view name) const {
  const std::string_view group = trim(name.substr(0, name.find_first_of("./")));
  bool may_read = false;
  for_paths_like(name, group, [&](const Path& path, Target /*target*/) {
    if (path.steps.empty()) {
      may_read = may_read || path.special == Special::none;
      return;
    }
    const Step& step = path.steps[0];
    may_read = may_read || step.position || step.is_any_depth() || step.matches(name, NameMatch::header) ||
               step.matches(group, NameMatch::header);
  });
  return may_read;
}

bool ColumnNames::is_path(std::string_view name) const {
  const std::string_view group = trim(name.substr(0, name.find_first_of("./")));
  if (group == name) return false;
  bool is_named_whole = false;
  bool is_matched_whole = false;
  bool is_entered = false;
  bool is_group = false;
  for (const std::string& glob : table_.shape->ignore) {
    is_named_whole = is_named_whole || same_name(glob, name, NameMatch::header);
    is_group = is_group || same_name(glob, group, NameMatch::header);
  }
  for_paths_like(name, group, [&](const Path& path, Target target) {
    if (path.steps.empty() || path.steps[0].name == "*" || path.steps[0].position) return;
    const Step& step = path.steps[0];
    if (step.matches(name, NameMatch::header)) (step.is_glob ? is_matched_whole : is_named_whole) = true;
    if (!step.matches(group, NameMatch::header)) return;
    const bool is_value = target.role == Role::value;
    is_entered = is_entered || path.steps.size() > 1 || !step.selectors.empty() ||
                 (is_value && target.field->type->innermost().is(TypeKind::record));
    is_group = is_group || (is_value && has_named_parts(*target.field->type));
  });
  return !is_named_whole && (is_entered || (is_group && !is_matched_whole));
}

bool has_named_parts(const Type& type) {
  if (type.is(TypeKind::list)) return has_named_parts(*type.element);
  return type.is(TypeKind::record) || type.is(TypeKind::map) || type.is(TypeKind::flags);
}

bool needs_header(const Table& table) {
  const auto is_named = [](const Path& path) {
    return !path.steps.empty() && !path.steps[0].is_glob && !path.steps[0].position;
  };
  return !table.missing_is_zero && std::ranges::any_of(table.shape->fields, [&](const Field& field) {
    return !field.is_computed() && !field.type->optional && field.default_value == nullptr &&
           !field.type->is_collection() && !field.type->is(TypeKind::flags) &&
           std::ranges::all_of(field.from, is_named);
  });
}

bool reads_special(const Table& table, Special special) {
  bool reads = false;
  for_every_path(*table.shape, [&](const Path& path, Target /*target*/) {
    reads = reads || (path.special == special && (path.steps.empty() || special == Special::row));
  });
  return reads;
}

}  // namespace tabard
