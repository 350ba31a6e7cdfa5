// What the table of formats needs of gettext's PO files.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_po(const SourceFile& file, Requests requests, const RecordSink& sink);
std::unique_ptr<Speller> make_po_speller(const SourceFile& file, Requests requests, std::string_view line_break);
// The `charset` of the header, unless that is UTF-8 or a part of it.
std::string find_po_encoding(std::string_view bytes);

}  // namespace tabard
