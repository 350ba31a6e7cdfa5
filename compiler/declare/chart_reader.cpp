#include "declare/chart_reader.h"

#include "base/text.h"
#include "declare/rule_reader.h"
#include "project/keys.h"

namespace tabard {
namespace {

using Kind = Chart::Kind;

std::optional<Plot> read_plot(const Node& node, Kind kind, Definitions& definitions) {
  Settings& settings = definitions.settings();
  bool is_wrong = false;
  const Shape* subject = read_subject(node, definitions, is_wrong);
  Checker checker(definitions, subject);
  std::optional<Sweep> sweep = is_wrong ? std::nullopt : read_sweep(node, subject, checker, settings);
  if (!sweep) return std::nullopt;
  // `wanted` is `error` for an axis of names, which any value can be.
  const auto axis = [&](std::string_view key, TypeKind wanted) {
    return checker.builder().require(checker.check(settings.required(node, key, "this kind of chart")), wanted);
  };
  Plot plot{std::move(*sweep)};
  TypeKind across = kind == Kind::distribution ? TypeKind::dice : TypeKind::real;
  if (kind == Kind::bar || kind == Kind::heatmap) across = TypeKind::error;
  plot.x = axis("x", across);
  if (kind != Kind::distribution) plot.y = axis("y", kind == Kind::heatmap ? TypeKind::error : TypeKind::real);
  if (kind == Kind::heatmap) plot.value = axis("value", TypeKind::real);
  plot.series = checker.check_message(node.child("series"));
  plot.label = checker.check_message(node.child("label"));
  plot.sweep.slots = checker.slots();
  return plot;
}

}  // namespace

void read_chart(const Node& node, Definitions& definitions) {
  Settings& settings = definitions.settings();
  if (!settings.has_only(node, keys::chart, "a chart")) return;
  const std::optional<Kind> kind = settings.choice<Kind>(settings.required(node, "kind", "a chart"), chart_kinds());
  std::optional<Plot> plot = kind ? read_plot(node, *kind, definitions) : std::nullopt;
  if (!plot) return;
  const auto text_or = [&](std::string_view key, std::string_view fallback) {
    return is_given(node.child(key)) ? settings.text(node.child(key)) : on_one_line(fallback);
  };
  Chart chart{std::string(node.name), text_or("title", node.name), settings.text(node.child("doc")), *kind,
              std::move(*plot)};
  chart.x_label = text_or("x_label", chart.plot.x->written);
  chart.y_label = text_or("y_label", chart.plot.y != nullptr ? chart.plot.y->written : "chance");
  chart.is_percent = settings.boolean(node.child("percent")).value_or(*kind == Kind::distribution);
  chart.marks = settings.texts(node.child("marks"));
  for (const Node* rule : Settings::items(node.child("marks"))) {
    if (definitions.schema().has_rule_like(rule->text)) continue;
    settings.fail(built_in::unknown_name, rule->position, "there is no rule " + quote(rule->text))
        .with_help(definitions.schema().suggest_rule(rule->text));
  }
  for (const Node* axis : Settings::items(node.child("log"))) {
    if (const std::optional<int> which = settings.choice<int>(axis, {"x", "y"}))
      (which == 0 ? chart.is_x_log : chart.is_y_log) = true;
  }
  if (const Node* guide = node.child("guide"); is_given(guide) && settings.has_only(*guide, keys::guide, "a guide"))
    chart.guide = read_plot(*guide, Kind::line, definitions);
  definitions.schema().charts.push_back(std::move(chart));
}

}  // namespace tabard
