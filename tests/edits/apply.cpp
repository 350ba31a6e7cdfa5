// Makes edits for run.py, since no command removes a value. Each line of input is a project's folder and then, for each
// edit, `set` or `remove`, a row of its first table, a field, and `x` with the value in hexadecimal. Each edit gets a
// line of output: `made`, or the reason why not.
#include <iostream>
#include <sstream>

#include "base/numbers.h"
#include "driver/compilation.h"
#include "edit/edit.h"

namespace tabard::test {
namespace {

std::string from_hexadecimal(std::string_view digits) {
  std::string bytes;
  for (std::size_t at = 1; at + 1 < digits.size(); at += 2)
    bytes += static_cast<char>(parse_integer("0x" + std::string(digits.substr(at, 2))).value_or(0));
  return bytes;
}

bool apply(const std::string& line) {
  std::istringstream words(line);
  std::string folder;
  words >> folder;
  DiskFileSystem files;
  Compilation compilation(files, {});
  if (!compilation.read_schema({folder, folder + "/tabard.yaml"})) return false;
  compilation.load();
  if (has_errors(compilation.findings())) return false;

  const std::vector<Record*>& records = compilation.database()->tables[0].records;
  std::vector<EditGroup> groups;
  std::size_t row = 0;
  for (std::string kind, field, value; words >> kind >> row >> field >> value;) {
    const Record* record = records.at(row);
    groups.push_back({{record, record->shape->find(field), from_hexadecimal(value),
                       kind == "set" ? Edit::Kind::set : Edit::Kind::remove}});
  }
  const EditPlan plan = plan_edits(groups, *compilation.database(), compilation.sources(), files);
  for (const auto& [path, file] : plan.files) {
    const Result<Replacement> replacement = files.replace(path, file.before, file.after);
    if (!replacement || *replacement != Replacement::done) return false;
  }
  for (const EditOutcome& outcome : plan.outcomes) {
    const bool is_so = outcome.status == EditOutcome::Status::made || outcome.status == EditOutcome::Status::needless;
    std::cout << (is_so ? "made" : outcome.reason) << '\n';
  }
  return true;
}

}  // namespace

}  // namespace tabard::test

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    if (!tabard::test::apply(line)) return 1;
    std::cout.flush();
  }
}
