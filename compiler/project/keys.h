// Every key of the language, by where it may stand. Unknown keys, suggestions and the editors' JSON Schema all go by
// these lists.
#pragma once

#include <string>
#include <vector>

namespace tabard::keys {

using List = std::vector<std::string>;

inline const List project{"tabard", "doc",       "use",      "layers",       "enums",     "flags",
                          "types",  "audiences", "tables",   "params",       "functions", "rules",
                          "charts", "waivers",   "baseline", "ignore_files", "since",     "chains"};
inline const List enumeration{"doc", "members"};
inline const List member{"doc", "value"};
inline const List type{"doc", "fields", "unknown", "ignore", "by", "variants", "other_variants"};
inline const List table{"doc",     "from",     "key",         "fields",          "optional",
                        "unknown", "ignore",   "ignore_case", "missing",         "duplicates",
                        "patch",   "merge_if", "delete",      "inherit",         "abstract",
                        "span",    "open",     "external",    "assume_defaults", "group_unknown",
                        "only",    "by",       "variants",    "other_variants"};
inline const List by{"doc", "field", "from", "extract", "rewrite", "default"};
inline const List variant{"doc", "names", "fields", "unknown", "ignore"};
inline const List inherit{"from", "by", "wins"};
inline const List source{"files",  "exclude",   "format",    "records", "encoding", "sheet",
                         "header", "columns",   "delimiter", "decimal", "comment",  "root",
                         "skip",   "continued", "transpose", "unpivot", "relaxed"};
inline const List field{"doc",    "type",      "from",      "default",  "min",      "max",     "pattern",
                        "unique", "min_items", "max_items", "none",     "extract",  "split",   "value",
                        "keys",   "key",       "merge",     "inherit",  "unset_by", "acyclic", "only",
                        "root",   "assume",    "rewrite",   "numbered", "circular", "tune"};
inline const List tune{"step"};
inline const List computed_field{"doc",       "type",      "value", "min",  "max",      "pattern",
                                 "min_items", "max_items", "only",  "root", "circular", "tune"};
inline const List param{"doc", "type", "default", "min", "max", "pattern", "keys", "min_items", "max_items"};
inline const List argument{"doc", "type", "default"};
inline const List function{"doc", "args", "returns", "value", "examples"};
inline const List chain{"doc", "args", "start", "step", "until", "results", "totals", "examples"};
inline const List rule{"doc",      "for",     "each", "let", "when", "require", "at",
                       "severity", "message", "help", "see", "fix",  "examples"};
inline const List built_in_rule{"severity"};
inline const List waiver{"rule", "table", "key", "file", "by", "reason"};
inline const List chart{"doc",   "kind",   "title", "for",     "each",    "let", "when",    "x",     "y",
                        "value", "series", "label", "x_label", "y_label", "log", "percent", "marks", "guide"};
inline const List guide{"for", "each", "let", "when", "x", "y", "series"};
inline const List see{"at", "label"};
inline const List examples{"pass", "fail"};

}  // namespace tabard::keys
