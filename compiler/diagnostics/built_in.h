// The registry of the findings that the compiler itself makes. docs/findings.md is generated from it, and a test
// fails for any that no case in tests/cases shows.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tabard {

enum class Severity : std::uint8_t { off, note, warning, error };

// In the order of the enumeration.
const std::vector<std::string>& severity_names();
std::string_view name_of(Severity severity);

struct BuiltIn {
  std::string_view id;
  Severity severity;
  std::string_view doc;
};

std::span<const BuiltIn* const> built_in_findings();
const BuiltIn* find_built_in(std::string_view id);

// The findings that tell what was not judged. They are counted whatever their severity.
inline constexpr std::size_t coverage_kinds = 6;
const std::array<const BuiltIn*, coverage_kinds>& coverage_findings();
inline bool is_coverage(std::string_view id) { return id.starts_with("coverage/") && find_built_in(id) != nullptr; }

namespace built_in {
extern const BuiltIn xml, yaml, json, csv, encoding, assumed_encoding, merge_conflict, limit, unreadable, several_roots,
    skipped_row, xlsx, skipped_sheet, lpc, include;
extern const BuiltIn godot, unity, toml, ini, po, fluent, binary;
extern const BuiltIn unknown_key, missing_key, bad_setting, unknown_name, duplicate_name, expression, type;
extern const BuiltIn bad_waiver, unused_waiver, bad_baseline, stale_baseline;
extern const BuiltIn rule_failed, example;
extern const BuiltIn missing_field, unknown_field, duplicate_field, bad_value, out_of_range, duplicate_key,
    unknown_reference, inheritance_cycle, reference_cycle, endless_circle, no_files, missed_file, no_records,
    stray_text, unknown_value, not_constant, missing_asset, asset_backslash;
extern const BuiltIn unread_file, unselected, unresolved, skipped, idle_rule, unset_field;
}  // namespace built_in

}  // namespace tabard
