// The reader of each format, for reader.cpp to choose from.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_xml(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_yaml(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_json(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_csv(const SourceFile& file, Requests requests, const RecordSink& sink);

ReadReport read_xlsx(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_lpc(const SourceFile& file, Requests requests, const RecordSink& sink);

}  // namespace tabard
