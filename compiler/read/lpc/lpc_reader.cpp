// Reads LPC source without running it: a record for each object that a file sets up, whether its own or a clone.
// docs/formats.md describes the records.
#include <algorithm>
#include <deque>
#include <set>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "read/lpc/lpc.h"
#include "read/lpc/lpc_constants.h"

namespace tabard {
namespace {

using Kind = LpcToken::Kind;

struct Call {
  std::string name;
  std::size_t offset;
  std::vector<LpcTokens> arguments;
  // The whole statement with its `;`, if the call is one that no condition of its own guards.
  LpcTokens statement;
  // The blocks that are open around it in its function, and where that starts.
  std::size_t depth = 0, function = 0;
};

struct Function {
  std::string name;
  std::size_t begin, end;
  // Those on the file's own object.
  std::vector<Call> calls;
  std::vector<LpcTokens> returns;
};

struct Object {
  // What follows the file's path in its id.
  std::string suffix;
  std::size_t offset = 0;
  // What it inherits or is cloned from: the last step, in lower case.
  std::vector<std::string> kinds;
  std::vector<Call> calls;
  // It is the file's own, or was handed that, so the file's functions are its hooks.
  bool has_functions = false;
};

bool is_this_object(LpcTokens tokens) { return tokens.size() == 3 && tokens[0].text == "this_object"; }

class LpcReader {
 public:
  explicit LpcReader(const SourceFile& file)
      : file_(file), source_(lex_lpc(file.text)), tokens_(source_.tokens), objects_(1) {
    pair_brackets();
    read_top_level();
    for (Function& function : functions_) read_body(function);
    find_own_calls();
  }

  ReadReport read(Requests requests, const RecordSink& sink) {
    if (!requests.empty() && requests[0].purpose == Purpose::outline) return outline(sink);
    ReadReport report;
    for (const Object& object : objects_) {
      for (std::size_t i = 0; i < requests.size(); ++i) {
        const Path* path = requests[i].records;
        const Step* step = path != nullptr && !path->steps.empty() ? path->steps.data() : nullptr;
        const auto is_wanted = [&](const std::string& kind) {
          return step == nullptr || step->matches(kind, NameMatch::any_case);
        };
        if (std::ranges::none_of(object.kinds, is_wanted)) continue;
        // A file's faults matter only if it has something that a table wants.
        if (source_.problem) {
          report.fail(built_in::lpc, file_.at(source_.problem->second), source_.problem->first).with_length(1);
          return report;
        }
        arena_.reset();
        const Node* record = record_of(object, requests[i].path);
        if (record != nullptr && (step == nullptr || step->selects(*record, requests[i].match))) sink.take(i, *record);
      }
    }
    return report;
  }

 private:
  // Each object with all of its calls, and each function with what it returns.
  ReadReport outline(const RecordSink& sink) {
    for (const Object& object : objects_) sink.take(0, *outline_of(object));
    for (const Function& function : functions_) {
      Node* returns = named(function.name, tokens_[function.begin].offset, NodeKind::list);
      returns->end_position = file_.at(function.end < tokens_.size() ? tokens_[function.end].end : file_.text.size());
      ChildAppender values(*returns);
      for (const LpcTokens tokens : function.returns) values.add(lpc_constant(tokens, source_, file_, arena_));
      sink.take(0, *returns);
    }
    return {.is_inexact = source_.problem.has_value()};
  }

  // Only the statements that surely run with the object's first setter have a name's position and an end, so that no
  // other is taken out, or taken as the neighbour of a new one.
  Node* outline_of(const Object& object) {
    const auto is_setter = [](const Call& call) { return call.name.starts_with("set_"); };
    const auto first = std::ranges::find_if(object.calls, is_setter);
    std::size_t least_depth = SIZE_MAX;
    for (const Call& call : object.calls) {
      if (is_setter(call) && call.function == first->function) least_depth = std::min(least_depth, call.depth);
    }

    Node* record = named("object", object.offset, NodeKind::map);
    ChildAppender calls(*record);
    for (const Call& call : object.calls) {
      if (!is_setter(call)) continue;
      Node& value = calls.add(value_of(call));
      value.name_position = {};
      if (call.statement.empty() || call.function != first->function || call.depth != least_depth) continue;
      value.name_position = file_.at(call.statement.front().offset);
      value.end_position = file_.at(call.statement.back().end);
    }
    return record;
  }

  // Empty if the call whose name is at `call` is only a part of one.
  LpcTokens statement_of(std::size_t call) const {
    std::size_t first = call;
    if (is(call - 1, "->")) first = is(call - 2, "]") || is(call - 2, ")") ? partner_[call - 2] - 1 : call - 2;
    const std::size_t last = partner_[call + 1] + 1;
    const bool starts_well = first > 0 && (is(first - 1, ";") || is(first - 1, "{") || is(first - 1, "}"));
    return starts_well && is(last, ";") ? between(first, last + 1) : LpcTokens();
  }

  bool is(std::size_t at, std::string_view symbol) const { return at < tokens_.size() && tokens_[at].is(symbol); }
  bool is_call(std::size_t at) const { return is(at + 1, "(") && tokens_[at].kind == Kind::name; }
  LpcTokens between(std::size_t begin, std::size_t end) const {
    return tokens_.subspan(begin, std::max(begin, end) - begin);
  }
  std::vector<LpcTokens> arguments_of(std::size_t call) const {
    return split_at_commas(between(call + 2, partner_[call + 1]));
  }

  std::size_t end_of_statement(std::size_t at) const {
    while (at < tokens_.size() && !is(at, ";") && !is(at, "}")) at = std::max(at, partner_[at]) + 1;
    return std::min(at, tokens_.size());
  }

  // Tokens from the first bracket that does not pair up are dropped.
  void pair_brackets() {
    partner_.resize(tokens_.size());
    std::vector<std::size_t> open;
    std::size_t at = 0;
    for (; at < tokens_.size() && open.size() < limits::nesting; ++at) {
      if (is(at, "(") || is(at, "{") || is(at, "[")) open.push_back(at);
      if (!is(at, ")") && !is(at, "}") && !is(at, "]")) continue;
      if (open.empty() || !is(open.back(), is(at, ")") ? "(" : is(at, "}") ? "{" : "[")) break;
      partner_[partner_[at] = open.back()] = at;
      open.pop_back();
    }
    if (open.empty() && at == tokens_.size()) return;
    const LpcToken& culprit = tokens_[open.empty() ? at : open.back()];
    if (!source_.problem)
      source_.problem = {"this " + quote(culprit.text) + (open.empty() ? " closes nothing" : " is never closed"),
                         culprit.offset};
    tokens_ = tokens_.first(at);
    for (const std::size_t bracket : open) partner_[bracket] = at;
  }

  // A macro that the file does not define stands for itself: `WEAPON` is `weapon`.
  std::string kind_of(LpcTokens tokens) {
    const Node* value = lpc_constant(tokens, source_, file_, arena_);
    return lower(file_stem(value->kind == NodeKind::scalar ? std::string(value->text) : tokens.back().text));
  }

  void read_top_level() {
    for (std::size_t at = 0; at < tokens_.size(); at = std::max(at, partner_[at]) + 1) {
      if (tokens_[at].kind == Kind::name && tokens_[at].text == "inherit" && end_of_statement(at) > at + 1) {
        if (objects_[0].kinds.empty()) objects_[0].offset = tokens_[at].offset;
        objects_[0].kinds.push_back(kind_of(between(at + 1, end_of_statement(at))));
        at = end_of_statement(at) - 1;
      } else if (is_call(at) && is(partner_[at + 1] + 1, "{")) {
        functions_.push_back({tokens_[at].text, partner_[at + 1] + 1, partner_[partner_[at + 1] + 1]});
      }
    }
  }

  // The variable, such as `w` or `w[0]`, that ends before `end`.
  std::string variable_before(std::size_t end) const {
    const std::size_t last = end - 1;
    const bool is_bracketed = (is(last, "]") || is(last, ")")) && partner_[last] > 0 && last - partner_[last] < 16;
    std::string name;
    for (const LpcToken& token : between(is_bracketed ? partner_[last] - 1 : last, end)) name += token.text;
    return name;
  }

  void read_assignment(std::size_t equals) {
    const std::string variable = variable_before(equals);
    const std::size_t value = is(equals + 1, "(") && partner_[equals + 1] == equals + 3 ? equals + 4 : equals + 1;
    clones_.erase(variable);
    if (!is_call(value) || (tokens_[value].text != "clone_object" && tokens_[value].text != "new") ||
        arguments_of(value).empty())
      return;
    const int use = ++uses_[variable];
    clones_[variable] = &objects_.emplace_back(Object{"#" + variable + (use > 1 ? "-" + std::to_string(use) : ""),
                                                      tokens_[equals - 1].offset,
                                                      {kind_of(arguments_of(value)[0])}});
  }

  void read_call(std::size_t at, std::size_t depth, Function& function) {
    Call call{tokens_[at].text, tokens_[at].offset, arguments_of(at), statement_of(at), depth, function.begin};
    std::string receiver = is(at - 1, "->") ? variable_before(at - 1) : "";
    if (call.name == "call_other" && call.arguments.size() >= 2 && call.arguments[1][0].kind == Kind::text) {
      for (const LpcToken& token : call.arguments[0]) receiver += token.text;
      call.name = call.arguments[1][0].text;
      call.arguments.erase(call.arguments.begin(), call.arguments.begin() + 2);
    }
    if (const auto clone = clones_.find(receiver); clone != clones_.end()) {
      clone->second->has_functions =
          clone->second->has_functions || std::ranges::any_of(call.arguments, is_this_object);
      clone->second->calls.push_back(call);
    }
    // What a function calls counts whatever the receiver, but only its own object is set up by it.
    if (!receiver.empty() && receiver != "this_object()") call.arguments = {LpcTokens()};
    function.calls.push_back(std::move(call));
  }

  void read_body(Function& function) {
    std::size_t depth = 0;
    for (std::size_t at = function.begin + 1; at < function.end; ++at) {
      if (is(at, "{")) {
        ++depth;
      } else if (is(at, "}")) {
        --depth;
      } else if (is(at, "=")) {
        read_assignment(at);
      } else if (tokens_[at].kind == Kind::name && tokens_[at].text == "return") {
        if (end_of_statement(at) > at + 1) function.returns.push_back(between(at + 1, end_of_statement(at)));
      } else if (is_call(at)) {
        read_call(at, depth, function);
      }
    }
  }

  static bool is_on_another(const Call& call) { return call.arguments.size() == 1 && call.arguments[0].empty(); }

  // What sets the file's own object up: its constructors, and the functions of the file that they call.
  void find_own_calls() {
    objects_[0].has_functions = true;
    std::vector<std::string> pending{"create", "reset", "setup"};
    std::map<std::string_view, const Function*> unvisited;
    for (const Function& function : functions_) unvisited.emplace(function.name, &function);
    for (std::size_t i = 0; i < pending.size(); ++i) {
      const auto function = unvisited.extract(pending[i]);
      for (const Call& call : function ? std::span(function.mapped()->calls) : std::span<const Call>()) {
        if (is_on_another(call)) continue;
        objects_[0].calls.push_back(call);
        pending.push_back(call.name);
      }
    }
  }

  Node* named(std::string_view name, std::size_t offset, NodeKind kind, std::string_view text = "") {
    const auto token = std::ranges::lower_bound(tokens_, offset, {}, &LpcToken::offset);
    const Range range(file_.at(offset), token != tokens_.end() && token->offset == offset ? token->end - offset : 0);
    return arena_.make(
        Node{.name = name, .text = text, .name_position = range, .position = range, .kind = kind, .repeatable = true});
  }

  Node* value_of(const Call& call) {
    Node* value = call.arguments.size() == 1
                      ? lpc_constant(call.arguments[0], source_, file_, arena_)
                      : named("", call.offset, call.arguments.empty() ? NodeKind::scalar : NodeKind::list,
                              call.arguments.empty() ? "1" : "");
    ChildAppender items(*value);
    for (const LpcTokens argument :
         std::span(call.arguments).first(call.arguments.size() > 1 ? call.arguments.size() : 0))
      items.add(lpc_constant(argument, source_, file_, arena_));
    value->name = call.name;
    return value;
  }

  Node* calls_of(std::string_view name, std::span<const Call> calls, std::size_t offset) {
    Node* map = named(name, offset, NodeKind::map);
    ChildAppender entries(*map);
    std::set<std::string_view> seen;
    for (const Call& call : calls) {
      if (seen.insert(call.name).second) entries.add(named(call.name, call.offset, NodeKind::scalar, "true"));
    }
    return map;
  }

  Node* node_of(const Function& function) {
    const std::size_t offset = tokens_[function.begin].offset;
    Node* node = named(function.name, offset, NodeKind::map);
    ChildAppender parts(*node);
    parts.add(calls_of("calls", function.calls, offset));
    ChildAppender returns(parts.add(named("returns", offset, NodeKind::list)));
    Node* highest = nullptr;
    for (const LpcTokens tokens : function.returns) {
      Node& value = returns.add(lpc_constant(tokens, source_, file_, arena_));
      if (value.quoted || value.kind == NodeKind::list || (highest != nullptr && highest->kind == NodeKind::variable))
        continue;
      if (highest == nullptr || value.kind == NodeKind::variable ||
          parse_integer(value.text) > parse_integer(highest->text))
        highest = &value;
    }
    if (highest != nullptr) parts.add(arena_.make(*highest)).name = "highest_return";
    return node;
  }

  // Null for an object that is given nothing but switches, as a base class or a plain clone is.
  const Node* record_of(const Object& object, std::string_view path) {
    Node* record = named("object", object.offset, NodeKind::map);
    ChildAppender fields(*record);
    fields.add(named("id", object.offset, NodeKind::scalar,
                     arena_.copy(std::string(path.substr(0, path.rfind('.'))) + object.suffix)));
    for (const std::string& kind : object.kinds) fields.add(named("kind", object.offset, NodeKind::scalar, kind));
    bool is_set_up = false;
    std::set<std::string_view> seen;
    for (const Call& call : object.calls) {
      if (!call.name.starts_with("set_") || !seen.insert(call.name).second) continue;
      const Node& value = fields.add(value_of(call));
      is_set_up = is_set_up || (value.kind != NodeKind::variable && value.text != "0" && value.text != "1");
    }
    if (!is_set_up) return nullptr;
    fields.add(calls_of("called", object.calls, object.offset));
    ChildAppender functions(fields.add(named("functions", object.offset, NodeKind::map)));
    for (const Function& function : std::span(functions_).first(object.has_functions ? functions_.size() : 0))
      functions.add(node_of(function));
    return record;
  }

  const SourceFile& file_;
  LpcSource source_;
  LpcTokens tokens_;
  // For each bracket, the one that pairs with it.
  std::vector<std::size_t> partner_;
  std::vector<Function> functions_;
  // The file's own comes first.
  std::deque<Object> objects_;
  std::map<std::string, Object*> clones_;
  std::map<std::string, int> uses_;
  Arena arena_;
};

}  // namespace

ReadReport read_lpc(const SourceFile& file, Requests requests, const RecordSink& sink) {
  return LpcReader(file).read(requests, sink);
}

}  // namespace tabard
