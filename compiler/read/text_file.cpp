#include "read/text_file.h"

#include "base/limits.h"
#include "source/encoding.h"

namespace tabard {

Finding& report_file(Findings& findings, const BuiltIn& kind, const std::string& path, SourceSet& sources,
                     std::string message) {
  return report(findings, kind, sources.add({.path = path})->start, std::move(message));
}

const SourceFile* read_text_file(const FileSystem& files, const std::string& path, const Format& format,
                                 const std::string& encoding, SourceSet& sources, Findings& findings) {
  if (files.status(path).size > limits::file_bytes) {
    report_file(findings, built_in::limit, path, sources, "this file is past the limit of 1 GiB");
    return nullptr;
  }
  Result<std::string> bytes = files.read(path);
  if (!bytes) {
    report_file(findings, built_in::unreadable, path, sources, "cannot read this file: " + bytes.failure().message);
    return nullptr;
  }
  const std::size_t size = bytes->size();
  DecodedText decoded = format.is_text() ? decode(std::move(*bytes), encoding) : DecodedText();
  SourceFile opened{
      .path = path, .format = &format, .text = std::move(decoded.text), .named_encoding = encoding, .bytes = size};
  if (const auto failure = format.is_text() ? std::nullopt : format.open(*bytes, opened)) {
    report_file(findings, failure->is_past_limit ? built_in::limit : built_in::xlsx, path, sources,
                "cannot read this workbook: " + failure->message);
    return nullptr;
  }
  const SourceFile* file = sources.add(std::move(opened));
  if (file == nullptr) {
    report_file(findings, built_in::limit, path, sources, "the project's files are past the limit of 4 GiB in all");
    return nullptr;
  }
  if (decoded.status == DecodedText::Status::ok) return file;
  constexpr const char* usual_help =
      "save it as UTF-8, or name its encoding in the source: `from: {files: ..., encoding: windows-1252}`";
  const bool is_assumed = decoded.status == DecodedText::Status::assumed;
  report(findings, is_assumed ? built_in::assumed_encoding : built_in::encoding, file->at(decoded.offset),
         decoded.problem)
      .with_length(1)
      .with_help(decoded.help.empty() ? usual_help : decoded.help);
  return is_assumed ? file : nullptr;
}

}  // namespace tabard
