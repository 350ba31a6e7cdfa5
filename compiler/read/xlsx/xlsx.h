// What the table of formats needs of xlsx workbooks.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_xlsx(const SourceFile& file, Requests requests, const RecordSink& sink);
std::unique_ptr<Speller> make_xlsx_speller(const SourceFile& file, Requests requests, std::string_view line_break);
// A workbook (ECMA-376) has no text of its own, so its cells are written out as the text of `file`.
std::optional<Format::OpenFailure> open_workbook(std::string_view bytes, SourceFile& file);
Result<std::string> write_workbook(std::string_view bytes, const SourceFile& file, std::span<const CellWrite> cells);

}  // namespace tabard
