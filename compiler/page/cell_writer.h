// Writes a value as a `Cell` of web/types.d.ts.
#pragma once

#include <unordered_map>

#include "database/database.h"
#include "print/json_writer.h"
#include "source/source_set.h"

namespace tabard {

class CellWriter {
 public:
  CellWriter(JsonWriter& json, const SourceSet& sources) : json_(json), sources_(sources) {}

  void write(const Value& value, const Type& type);

 private:
  void write_figure(std::string_view text, std::optional<double> number, bool is_unknown = false);
  std::string_view written_text(const Value& value) const;
  void write_unknown(const Value& value, const Type& type);
  void write_record(const Record& record, const Type& type);
  std::optional<double> mean_of(std::string_view notation);

  JsonWriter& json_;
  const SourceSet& sources_;
  std::unordered_map<std::string_view, std::optional<double>> means_;
};

}  // namespace tabard
