// Shows what is in a bundle, reading it through the runtime as a game would.
#pragma once

#include <string>

#include "base/result.h"

namespace tabard {

namespace runtime {
class Bundle;
class Record;
}  // namespace runtime

// An empty `table` means all of them. These fail for a table that the bundle does not have.
Result<std::string> dump_json(const runtime::Bundle& bundle, const std::string& table);
std::string dump_record(const runtime::Record& record);
Result<std::string> dump_csv(const runtime::Bundle& bundle, const std::string& table);

// Its schema, and where its bytes go. `file_size` differs from the bundle's if it is compressed.
std::string describe_bundle(const runtime::Bundle& bundle, std::size_t file_size);

}  // namespace tabard
