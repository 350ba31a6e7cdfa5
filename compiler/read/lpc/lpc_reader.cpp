// Reads LPC source without running it: a record for each object that a file sets up, whether its own or a clone.
// docs/formats.md describes the records.
#include <algorithm>
#include <set>

#include "base/numbers.h"
#include "base/text.h"
#include "read/lpc/lpc.h"
#include "read/lpc/lpc_constants.h"
#include "read/lpc/lpc_variables.h"

namespace tabard {
namespace {

// The paths that every record has, whatever its calls are named.
bool is_reserved(std::string_view name) {
  return name == "id" || name == "kind" || name == "called" || name == "functions";
}

bool is_setter(const LpcCall& call) { return call.name.starts_with("set_"); }
bool may_set_up(const LpcCall& call) { return is_setter(call) || (call.is_for_effect && !is_reserved(call.name)); }

// 0 and 1 only switch things off and on.
bool is_figure(const Node& value) {
  for (const Node* entry = value.is_implied ? value.first_child : nullptr; entry != nullptr; entry = entry->next) {
    if (is_figure(*entry)) return true;
  }
  return !value.is_implied && value.kind != NodeKind::variable && value.text != "0" && value.text != "1";
}

bool leads_to(const Path& path, std::string_view call, NameMatch match) {
  return !path.steps.empty() && !is_reserved(path.steps[0].name) && path.steps[0].matches(call, match);
}

bool is_read(const Request& request, std::string_view call) {
  return std::ranges::any_of(request.fields, [&](const FieldPaths& field) {
    return std::ranges::any_of(field.from, [&](const Path& path) { return leads_to(path, call, request.match); });
  });
}

// Whether a path such as `set/wc`, or a map, takes these calls by their first argument.
bool is_read_by_name(const Request& request, std::string_view call) {
  return std::ranges::any_of(request.fields, [&](const FieldPaths& field) {
    return std::ranges::any_of(field.from, [&](const Path& path) {
      if (!leads_to(path, call, request.match)) return false;
      return path.steps.size() == 1 ? field.has_named_parts : !path.steps[1].position && path.steps[1].name != "*";
    });
  });
}

bool gives(const Node& record, const FieldPaths& field, NameMatch match) {
  for (const Node& call : record) {
    for (const Path& path : field.from) {
      if (!leads_to(path, call.name, match)) continue;
      if (path.steps.size() == 1 || Selector{path.steps[1].name, {}}.find(call, match) != nullptr) return true;
    }
  }
  return false;
}

// It sets a default or two for others to inherit, and has not the name, or whatever else, that each record needs.
bool is_base_class(const Node& record, const Request& request) {
  constexpr std::size_t most_defaults = 3;
  const auto is_needed = [](const FieldPaths& field) {
    return field.is_required && std::ranges::all_of(field.from, [](const Path& path) {
             return !path.steps.empty() && !is_reserved(path.steps[0].name);
           });
  };
  const bool needs_text =
      std::ranges::any_of(request.fields, [&](const FieldPaths& field) { return is_needed(field) && field.is_text; });
  std::size_t given = 0;
  for (const FieldPaths& field : request.fields) {
    if (!gives(record, field, request.match)) continue;
    if (is_needed(field) && (field.is_text || !needs_text)) return false;
    ++given;
  }
  return given <= most_defaults && std::ranges::any_of(request.fields, is_needed);
}

class LpcReader {
 public:
  LpcReader(const SourceFile& file, const LpcProgram& program) : file_(file), program_(program) {}

  ReadReport read(Requests requests, const RecordSink& sink) {
    if (!requests.empty() && requests[0].purpose == Purpose::outline) return outline(sink);
    ReadReport report;
    for (const LpcObject& object : program_.objects()) {
      const Request* wanting = nullptr;
      bool is_taken = false;
      for (std::size_t i = 0; i < requests.size(); ++i) {
        const Path* path = requests[i].records;
        const Step* step = path != nullptr && !path->steps.empty() ? path->steps.data() : nullptr;
        const auto is_wanted = [&](const std::string& kind) {
          return step == nullptr || step->matches(kind, NameMatch::any_case);
        };
        if (std::ranges::none_of(object.kinds, is_wanted) && std::ranges::none_of(object.other_kinds, is_wanted))
          continue;
        // A file's faults matter only if it has something that a table wants.
        if (const std::optional<LpcProblem>& problem = program_.problem()) {
          report.fail(built_in::lpc, file_.at(problem->offset), problem->message).with_length(1);
          return report;
        }
        wanting = &requests[i];
        is_taken = take(object, requests[i], step, [&](const Node& record) { sink.take(i, record); }) || is_taken;
      }
      if (wanting != nullptr && !is_taken)
        report.unselected[{Unselected::By::object, id_of(object, *wanting)}].add({range_at(object.at), 1});
    }
    return report;
  }

 private:
  const LpcVariables& variables() {
    if (!variables_) variables_.emplace(program_);
    return *variables_;
  }

  Range range_at(std::size_t token) const {
    if (token >= program_.tokens().size()) return file_.start;
    return {file_.at(program_.tokens()[token].offset), file_.at(program_.tokens()[token].end)};
  }

  static std::string id_of(const LpcObject& object, const Request& request) {
    return std::string(request.path.substr(0, request.path.rfind('.'))) + object.suffix;
  }

  // False if it gives no record, and is not one that the selectors turn down either.
  bool take(const LpcObject& object, const Request& request, const Step* step,
            const std::function<void(const Node&)>& sink) {
    std::vector<const LpcCall*> read;
    for (const LpcCall& call : object.calls) {
      if (may_set_up(call) && is_read(request, call.name)) read.push_back(&call);
    }
    bool is_taken = false;
    int version = 0;
    for (const LpcSpan branch : variables().branches_for(read)) {
      arena_.reset();
      branch_ = branch;
      const auto [record, is_set_up] =
          record_of(object, id_of(object, request) + (++version > 1 ? "~" + std::to_string(version) : ""), request);
      const bool is_selected = step == nullptr || step->selects(*record, request.match);
      if (is_selected && (!is_set_up || (object.suffix.empty() && is_base_class(*record, request)))) continue;
      if (is_selected) sink(*record);
      is_taken = true;
    }
    return is_taken;
  }

  // Each object with all of its calls, and each function with what it returns.
  ReadReport outline(const RecordSink& sink) {
    for (const LpcObject& object : program_.objects()) sink.take(0, *outline_of(object));
    for (const LpcFunction& function : program_.functions()) {
      Node* returns = named(function.name, function.body.begin, NodeKind::list);
      returns->end_position = range_at(function.body.end).end();
      ChildAppender values(*returns);
      for (const LpcTokens tokens : function.returns) values.add(lpc_constant(tokens, file_, arena_));
      sink.take(0, *returns);
    }
    return {.is_inexact = program_.problem().has_value()};
  }

  // Only the statements that surely run with the object's first setter have a name's position and an end, so that no
  // other is taken out, or taken as the neighbour of a new one.
  Node* outline_of(const LpcObject& object) {
    const auto is_model = [](const LpcCall& call) { return is_setter(call) || call.name.starts_with("Set"); };
    const auto first = std::ranges::find_if(object.calls, is_model);
    std::size_t least_depth = SIZE_MAX;
    for (const LpcCall& call : object.calls) {
      if (is_model(call) && call.function == first->function) least_depth = std::min(least_depth, call.depth);
    }

    Node* record = named("object", object.at, NodeKind::map);
    ChildAppender calls(*record);
    for (const LpcCall& call : object.calls) {
      if (!may_set_up(call)) continue;
      Node& value = calls.add(value_of(call.name, call.arguments, call.at));
      value.name_position = {};
      if (!is_model(call) || call.statement.empty() || call.function != first->function || call.depth != least_depth)
        continue;
      // A variable's value is written elsewhere.
      if (value.position.begin < file_.at(call.statement.front().offset) ||
          value.position.begin >= file_.at(call.statement.back().end))
        continue;
      value.name_position = file_.at(call.statement.front().offset);
      value.end_position = file_.at(call.statement.back().end);
    }
    return record;
  }

  Node* named(std::string_view name, std::size_t token, NodeKind kind, std::string_view text = "") {
    const Range range = range_at(token);
    return arena_.make(
        Node{.name = name, .text = text, .name_position = range, .position = range, .kind = kind, .repeatable = true});
  }

  Node* constant_of(LpcTokens tokens) {
    Node* value = lpc_constant(variables().with_values(tokens, branch_), file_, arena_);
    return value->kind != NodeKind::variable ? value : lpc_constant(tokens, file_, arena_);
  }

  Node* value_of(std::string_view name, std::span<const LpcTokens> arguments, std::size_t token) {
    if (arguments.empty()) return named(name, token, NodeKind::scalar, "1");
    Node* value = arguments.size() == 1 ? constant_of(arguments[0]) : named(name, token, NodeKind::list);
    value->name = name;
    if (arguments.size() == 1) return value;
    ChildAppender items(*value);
    for (const LpcTokens argument : arguments) items.add(constant_of(argument));
    return value;
  }

  // All calls of one name, as a map from their first arguments. A macro there counts by its name and by its value.
  Node* entries_of(const LpcObject& object, const LpcCall& first, bool takes_both) {
    Node* map = named(first.name, first.at, NodeKind::map);
    map->is_implied = true;
    ChildAppender entries(*map);
    std::set<std::string> seen;
    for (const LpcCall& call : object.calls) {
      if (call.name != first.name || !may_set_up(call) || call.arguments.empty()) continue;
      const LpcTokens key = call.arguments[0];
      std::vector<std::string> names;
      if (key.size() == 1 && key[0].kind == LpcToken::Kind::name) names.push_back(key[0].text);
      if (auto text = lpc_text(key, HeaderMacros::followed); text && (names.empty() || takes_both))
        names.push_back(std::move(*text));
      for (const std::string& name : names) {
        if (seen.insert(name).second)
          entries.add(value_of(arena_.copy(name), std::span(call.arguments).subspan(1), call.at));
      }
    }
    return map;
  }

  Node* calls_of(std::string_view name, std::span<const LpcCall> calls, std::size_t token) {
    Node* map = named(name, token, NodeKind::map);
    ChildAppender entries(*map);
    std::set<std::string_view> seen;
    for (const LpcCall& call : calls) {
      if (seen.insert(call.name).second) entries.add(named(call.name, call.at, NodeKind::scalar, "true"));
    }
    return map;
  }

  Node* node_of(const LpcFunction& function) {
    Node* node = named(function.name, function.body.begin, NodeKind::map);
    ChildAppender parts(*node);
    parts.add(calls_of("calls", function.calls, function.body.begin));
    ChildAppender returns(parts.add(named("returns", function.body.begin, NodeKind::list)));
    Node* highest = nullptr;
    for (const LpcTokens tokens : function.returns) {
      Node& value = returns.add(lpc_constant(tokens, file_, arena_));
      if (value.quoted || value.is_container() || (highest != nullptr && highest->kind == NodeKind::variable)) continue;
      if (highest == nullptr || value.kind == NodeKind::variable || parse_real(value.text) > parse_real(highest->text))
        highest = &value;
    }
    if (highest != nullptr) parts.add(arena_.make(*highest)).name = "highest_return";
    return node;
  }

  struct Reading {
    const Node* record;
    // False for an object that is given nothing but switches and unknown values, as a plain clone or a command's is.
    bool is_set_up;
  };

  Reading record_of(const LpcObject& object, const std::string& id, const Request& request) {
    Node* record = named("object", object.at, NodeKind::map);
    ChildAppender fields(*record);
    fields.add(named("id", object.at, NodeKind::scalar, arena_.copy(id)));
    for (const std::string& kind : object.kinds) fields.add(named("kind", object.at, NodeKind::scalar, kind));
    bool is_set_up = false;
    std::set<std::string_view> seen;
    for (const LpcCall& call : object.calls) {
      if (!may_set_up(call) || !seen.insert(call.name).second) continue;
      const Node* value = &fields.add(value_of(call.name, call.arguments, call.at));
      if (value->kind != NodeKind::map && is_read_by_name(request, call.name)) {
        const auto takes_whole = [&](const FieldPaths& field) {
          return field.from.size() == 1 && field.from[0].steps.size() == 1 &&
                 leads_to(field.from[0], call.name, request.match);
        };
        value = &fields.add(entries_of(object, call, std::ranges::none_of(request.fields, takes_whole)));
      }
      is_set_up = is_set_up || (is_figure(*value) && (is_setter(call) || is_read(request, call.name)));
    }

    fields.add(calls_of("called", object.calls, object.at));
    ChildAppender functions(fields.add(named("functions", object.at, NodeKind::map)));
    for (const LpcFunction& function : program_.functions()) {
      if (object.has_functions && !function.name.empty()) functions.add(node_of(function));
    }
    return {record, is_set_up};
  }

  const SourceFile& file_;
  const LpcProgram& program_;
  std::optional<LpcVariables> variables_;
  // Of the version that is being read.
  LpcSpan branch_;
  Arena arena_;
};

}  // namespace

ReadReport read_lpc(const SourceFile& file, Requests requests, const RecordSink& sink) {
  const IncludeFinder none;
  std::optional<LpcProgram> program;
  program.emplace(preprocess_lpc(file.text, file.path, requests.empty() ? none : requests[0].find_include));
  // A header that is wrongly guessed, or that takes another branch in the driver, is no fault of this file.
  if (program->problem()) program.emplace(preprocess_lpc(file.text));
  return LpcReader(file, *program).read(requests, sink);
}

}  // namespace tabard
