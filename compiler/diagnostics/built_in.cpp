#include "diagnostics/built_in.h"

#include <algorithm>
#include <array>

namespace tabard {
namespace built_in {

using enum Severity;

const BuiltIn xml{"syntax/xml", error, "An XML file is not well-formed. None of its records is read."};
const BuiltIn yaml{"syntax/yaml", error, "A YAML file is malformed. None of its records is read."};
const BuiltIn json{"syntax/json", error, "A JSON file is malformed. None of its records is read."};
const BuiltIn csv{"syntax/csv", error, "A CSV file has a broken quote, or a row with more cells than its header."};
const BuiltIn xlsx{"syntax/xlsx", error, "A workbook is damaged, or lacks the sheet that its source names."};
const BuiltIn lpc{"syntax/lpc", error,
                  "An LPC file that sets up a wanted object has a string, comment or bracket that is not closed."};
const BuiltIn godot{"syntax/godot", error, "A Godot resource is malformed. It is not read."};
const BuiltIn unity{"syntax/unity", error, "A Unity asset or prefab is malformed. None of its records is read."};
const BuiltIn toml{"syntax/toml", error, "A TOML file is malformed. None of its records is read."};
const BuiltIn ini{"syntax/ini", error, "An INI or properties file is malformed. None of its records is read."};
const BuiltIn po{"syntax/po", error, "A PO file is malformed. None of its entries is read."};
const BuiltIn fluent{"syntax/fluent", error, "An entry of a Fluent file is malformed. The others are still read."};
const BuiltIn binary{"syntax/binary", error,
                     "A Godot or Unity file is not saved as text, or is only a pointer to Git LFS."};
const BuiltIn skipped_sheet{"syntax/skipped-sheet", warning,
                            "A source names no sheet, and a second one has the table's columns. It is not read."};
const BuiltIn encoding{"syntax/encoding", error,
                       "A file's bytes are not text in the encoding that it or its source names."};
const BuiltIn assumed_encoding{"syntax/assumed-encoding", warning,
                               "A file names no encoding and is not UTF-8, so it was read as windows-1252; or it is "
                               "UTF-8, and was read in the other encoding that is named for it."};
const BuiltIn merge_conflict{"syntax/merge-conflict", error, "A file still holds the markers of a merge conflict."};
const BuiltIn limit{"syntax/limit", error, "A file is past a limit on size, nesting or the expansion of aliases."};
const BuiltIn unreadable{"syntax/unreadable", error, "A file or folder cannot be opened, or its format is not known."};
const BuiltIn several_roots{"syntax/several-roots", warning,
                            "An XML file has more than one root element. All are read, but many parsers refuse that."};
const BuiltIn skipped_row{
    "syntax/skipped-row", warning,
    "A row above a sheet's header is as full as the header, so it may be a record. It is not read."};

const BuiltIn include{
    "syntax/include", warning,
    "A file includes another, through XInclude or a YAML tag such as `!include`. That is not followed."};
const BuiltIn unknown_key{"schema/unknown-key", error, "A project file has a key that the language does not know."};
const BuiltIn missing_key{"schema/missing-key", error, "A project file leaves out a key that is needed."};
const BuiltIn bad_setting{"schema/bad-value", error, "A key of a project file has a value that it cannot take."};
const BuiltIn unknown_name{"schema/unknown-name", error,
                           "A project file names a type, table, field, function, rule or pack that does not exist."};
const BuiltIn duplicate_name{"schema/duplicate-name", error,
                             "A name is introduced twice, in one project file or in two that are used side by side."};
const BuiltIn expression{"schema/expression", error, "An expression or a message cannot be parsed."};
const BuiltIn type{"schema/type", error, "An expression uses a value of the wrong type."};

const BuiltIn bad_waiver{"schema/bad-waiver", error,
                         "A waiver in a comment names no rule that exists, or gives no reason."};
const BuiltIn unused_waiver{"schema/unused-waiver", warning, "A waiver matches no finding."};
const BuiltIn bad_baseline{"schema/bad-baseline", error, "A baseline is missing, damaged, or of a later version."};
const BuiltIn stale_baseline{"schema/stale-baseline", note, "An entry of the baseline no longer occurs."};

const BuiltIn example{"rule/example", error,
                      "`tabard test` found an example of a rule or a function that does not do what it says."};
const BuiltIn rule_failed{"rule/failed", error,
                          "A rule or computed field has no result for a record: it used null, divided by zero, "
                          "overflowed, or went past a limit."};

const BuiltIn missing_field{"data/missing-field", error,
                            "A record lacks a required field, after patches and inheritance."};
const BuiltIn unknown_field{"data/unknown-field", error,
                            "A record has a name that no field reads. The table's `unknown` sets how strict this is."};
const BuiltIn duplicate_field{"data/duplicate-field", error,
                              "A record gives one field twice. It is a warning if both values are equal."};
const BuiltIn bad_value{"data/bad-value", error,
                        "A value is not of its field's type, or does not match its `pattern`."};
const BuiltIn out_of_range{
    "data/out-of-range", error,
    "A number is outside its type or its `min` and `max`, or a list has too few or too many items."};
const BuiltIn duplicate_key{"data/duplicate-key", error,
                            "Two records of one layer share a key, or a `unique` value or an item's key is repeated."};
const BuiltIn unknown_reference{"data/unknown-reference", error,
                                "A reference, parent, patch or deletion names a record that does not exist."};
const BuiltIn inheritance_cycle{"data/inheritance-cycle", error, "Records inherit from each other in a circle."};
const BuiltIn reference_cycle{"data/reference-cycle", error,
                              "The references of an `acyclic` field lead round in a circle."};
const BuiltIn endless_circle{
    "data/endless-circle", error,
    "The values of a `circular` field keep changing each other, as they do where crafting makes something of nothing."};
const BuiltIn no_files{"data/no-files", error,
                       "A table that is not `optional` has no records: no file matches, or `records` finds nothing."};
const BuiltIn missed_file{
    "data/missed-file", warning,
    "No table reads a file that a source misses only by letter case, by `.yml` for `.yaml`, or by a slip in its name."};
const BuiltIn no_records{
    "data/no-records", warning,
    "A file gives a table no records, but has a near miss of the table's name, or is itself one record."};
const BuiltIn stray_text{"data/stray-text", warning, "An XML file has text between elements, which no field reads."};
const BuiltIn unknown_value{
    "data/unknown-value", error,
    "`build` met a value that is not known, such as one inherited from outside an `open` table."};

const BuiltIn not_constant{
    "data/not-constant", note,
    "LPC source works a value out when it runs, so the value is unknown and rules that need it are skipped."};
const BuiltIn asset_backslash{
    "data/asset-backslash", warning,
    "An `asset` is written with a backslash, which only Windows takes for a separator. `--fix` writes `/`."};
const BuiltIn missing_asset{
    "data/missing-asset", error,
    "An `asset` names a file that no layer has in that letter case, or one outside the layers."};

const BuiltIn unread_file{
    "coverage/unread-file", off,
    "A file of a format that the project reads lies where a table takes files from, and gives no table a record."};
const BuiltIn unselected{"coverage/unselected", off,
                         "Something stands beside records, and no table's `records` takes it."};
const BuiltIn unresolved{"coverage/unresolved", off,
                         "A reference or parent was let pass, since its table is `open`, its key is `external`, it "
                         "may be to a record that could not be read, or only an abstract record has it."};
const BuiltIn skipped{"coverage/skipped", off, "A rule could not judge a record, since it met an unknown value."};
const BuiltIn idle_rule{"coverage/idle-rule", off, "A rule's `require` was never reached."};
const BuiltIn unset_field{"coverage/unset-field", off, "No record sets a field, which is how a wrong path shows."};

}  // namespace built_in

const std::vector<std::string>& severity_names() {
  static const std::vector<std::string> names{"off", "note", "warning", "error"};
  return names;
}

std::string_view name_of(Severity severity) { return severity_names()[static_cast<std::size_t>(severity)]; }

std::span<const BuiltIn* const> built_in_findings() {
  using namespace built_in;
  static constexpr std::array all{&xml,
                                  &yaml,
                                  &json,
                                  &csv,
                                  &xlsx,
                                  &lpc,
                                  &godot,
                                  &unity,
                                  &toml,
                                  &ini,
                                  &po,
                                  &fluent,
                                  &binary,
                                  &encoding,
                                  &assumed_encoding,
                                  &merge_conflict,
                                  &limit,
                                  &unreadable,
                                  &several_roots,
                                  &skipped_row,
                                  &skipped_sheet,
                                  &include,
                                  &unknown_key,
                                  &missing_key,
                                  &bad_setting,
                                  &unknown_name,
                                  &duplicate_name,
                                  &expression,
                                  &type,
                                  &bad_waiver,
                                  &unused_waiver,
                                  &bad_baseline,
                                  &stale_baseline,
                                  &rule_failed,
                                  &example,
                                  &missing_field,
                                  &unknown_field,
                                  &duplicate_field,
                                  &bad_value,
                                  &out_of_range,
                                  &duplicate_key,
                                  &unknown_reference,
                                  &inheritance_cycle,
                                  &reference_cycle,
                                  &endless_circle,
                                  &no_files,
                                  &missed_file,
                                  &no_records,
                                  &stray_text,
                                  &unknown_value,
                                  &not_constant,
                                  &missing_asset,
                                  &asset_backslash,
                                  &unread_file,
                                  &unselected,
                                  &unresolved,
                                  &skipped,
                                  &idle_rule,
                                  &unset_field};
  return all;
}

const std::array<const BuiltIn*, coverage_kinds>& coverage_findings() {
  using namespace built_in;
  static constexpr std::array all{&unread_file, &unselected, &unresolved, &skipped, &idle_rule, &unset_field};
  return all;
}

const BuiltIn* find_built_in(std::string_view id) {
  const auto all = built_in_findings();
  const auto found = std::ranges::find(all, id, &BuiltIn::id);
  return found != all.end() ? *found : nullptr;
}

}  // namespace tabard
