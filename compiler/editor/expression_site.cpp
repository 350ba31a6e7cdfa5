#include "editor/expression_site.h"

#include <algorithm>

#include "base/text.h"
#include "read/sketch.h"

namespace tabard {
namespace {

using Way = std::span<const Node* const>;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

bool find_way(const Node& node, Position caret, std::vector<const Node*>& way) {
  for (const Node& child : node) {
    way.push_back(&child);
    const bool holds_it =
        child.kind == NodeKind::scalar && child.position.begin <= caret && caret < child.position.end();
    if (holds_it || find_way(child, caret, way)) return true;
    way.pop_back();
  }
  return false;
}

// `weapons`, `effect` or `effect.heal`.
const Shape* find_subject(const Schema& schema, std::string_view name) {
  if (const Table* table = find_named(schema.tables, name)) return table->shape;
  const auto type = std::ranges::find(schema.nested_types, name, &Shape::name);
  return type != schema.nested_types.end() ? *type : nullptr;
}

class SiteFinder {
 public:
  // `way` goes from a section of the file down to the scalar.
  SiteFinder(const Schema& schema, Way way) : schema_(schema), way_(way) {}

  enum class Form : std::uint8_t { none, expression, message, subject };

  Form find(ExpressionSite& site) {
    const std::string_view section = way_[0]->name;
    if (is_among(section, {"rules", "charts"})) return in_sweep(site);
    if (is_among(section, {"functions", "chains"})) return in_function(site);
    return is_among(section, {"tables", "types"}) ? in_field(site) : Form::none;
  }

 private:
  Form in_sweep(ExpressionSite& site) const {
    const std::size_t level = way_[2]->name == "guide" && way_.size() > 3 ? 2 : 1;
    const Node& sweep = *way_[level];
    const std::string_view key = way_[level + 1]->name;
    if (key == "for") return Form::subject;
    if (const Node* subject = sweep.child("for")) {
      site.subject = find_subject(schema_, subject->text);
    } else if (const Rule* rule = way_[0]->name == "rules" ? schema_.find_rule(sweep.name) : nullptr) {
      site.subject = rule->sweep.subject;
    }
    if (const Node* each = sweep.child("each")) {
      bind_loop(*each, site);
      for (const Node& loop : *each) bind_loop(loop, site);
    }
    if (const Node* let = sweep.child("let"); let != nullptr && key != "each") {
      for (const Node* name = let->first_child; name != nullptr && name != way_.back(); name = name->next)
        site.bindings.push_back({std::string(name->name), std::string(name->text)});
    }
    if (is_among(key, {"message", "help", "series", "label"}) || (key == "see" && way_.back()->name == "label"))
      return Form::message;
    return is_among(key, {"each", "let", "when", "require", "at", "see", "fix", "x", "y", "value"}) ? Form::expression
                                                                                                    : Form::none;
  }

  void bind_loop(const Node& loop, ExpressionSite& site) const {
    const std::size_t in = loop.text.find(" in ");
    if (in == npos || &loop == way_.back()) return;
    site.bindings.push_back({std::string(trim(loop.text.substr(0, in))), std::string(loop.text.substr(in + 4)), true});
  }

  Form in_function(ExpressionSite& site) const {
    const std::string_view key = way_[2]->name;
    if (key == "examples") return Form::expression;
    if (const Function* function = find_named(schema_.functions, way_[1]->name)) site.arguments = function->arguments;
    if (const Node* start = way_[1]->child("start"); start != nullptr && key != "start") {
      for (const Node& number : *start) site.bindings.push_back({std::string(number.name)});
    }
    return is_among(key, {"value", "start", "step", "until", "results", "totals"}) ? Form::expression : Form::none;
  }

  Form in_field(ExpressionSite& site) const {
    if (way_.size() < 5 || way_[way_.size() - 3]->name != "fields" ||
        !is_among(way_.back()->name, {"value", "circular"}))
      return Form::none;
    std::string name(way_[1]->name);
    if (way_[2]->name == "variants") name += "." + std::string(way_[3]->name);
    site.subject = find_subject(schema_, name);
    return Form::expression;
  }

  const Schema& schema_;
  Way way_;
};

// Leaves just what stands in the braces around `caret`. False if there are none.
bool narrow_to_braces(ExpressionSite& site, std::size_t caret) {
  const std::size_t open = site.text.find_last_of("{}", caret);
  if (open == npos || site.text[open] != '{' || (open > 0 && site.text[open - 1] == '{')) return false;
  site.text = site.text.substr(open + 1, site.text.find('}', caret) - open - 1);
  site.begin += open + 1;
  return true;
}

}  // namespace

std::optional<ExpressionSite> find_expression(const Schema& schema, std::string text, std::size_t caret) {
  SourceSet sources;
  const Format& yaml = format_named("yaml");
  const SourceFile& file = *sources.add({"", &yaml, std::move(text)});
  Sketch sketch(file, caret, Sketch::Word::value);
  yaml.sketch(sketch);
  std::vector<const Node*> way;
  if (!find_way(sketch.document(), file.at(caret), way) || way.size() < 4) return std::nullopt;

  const Node& scalar = *way.back();
  ExpressionSite site{std::string(scalar.text), file.offset(scalar.position) + (scalar.quoted ? 1 : 0)};
  if (scalar.quoted && file.text[site.begin - 1] == '"') std::ranges::replace(site.text, '\\', ' ');
  using Form = SiteFinder::Form;
  const Form form = SiteFinder(schema, Way(way).subspan(1)).find(site);
  site.is_subject = form == Form::subject;
  if (form == Form::none || caret < site.begin ||
      (form == Form::message && !narrow_to_braces(site, caret - site.begin)))
    return std::nullopt;
  return site;
}

}  // namespace tabard
