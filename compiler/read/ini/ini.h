// What the table of formats needs of INI files and Java's properties.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_ini(const SourceFile& file, Requests requests, const RecordSink& sink);
std::unique_ptr<Speller> make_ini_speller(const SourceFile& file, Requests requests, std::string_view line_break);

// Its escapes, separators and comments are those of Java.
bool is_properties_file(const SourceFile& file);

}  // namespace tabard
