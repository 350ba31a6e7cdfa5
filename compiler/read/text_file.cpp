#include "read/text_file.h"

#include "base/limits.h"
#include "base/text.h"
#include "source/encoding.h"

namespace tabard {
namespace {

std::optional<Format::Refusal> refuse(const Format& format, std::string_view bytes) {
  if (format.refuse_binary == nullptr) return std::nullopt;
  // Projects in an engine often keep such files there, and a checkout may leave them out.
  if (bytes.starts_with("version https://git-lfs"))
    return Format::Refusal{"this only points to a file in Git LFS", "fetch it with `git lfs pull`"};
  return format.refuse_binary(bytes);
}

}  // namespace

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
  if (const std::optional<Format::Refusal> refusal = refuse(format, *bytes)) {
    report_file(findings, built_in::binary, path, sources, refusal->message).with_help(refusal->help);
    return nullptr;
  }

  const std::size_t size = bytes->size();
  const std::string named =
      encoding.empty() && format.find_encoding != nullptr ? format.find_encoding(*bytes) : encoding;
  DecodedText decoded = format.is_text() ? decode(std::move(*bytes), named) : DecodedText();
  SourceFile opened{
      .path = path, .format = &format, .text = std::move(decoded.text), .named_encoding = named, .bytes = size};
  if (const std::string beside = path + std::string(format.companion);
      beside != path && files.status(beside).kind == FileKind::file) {
    if (Result<std::string> companion = files.read(beside)) opened.companion = decode(std::move(*companion), "").text;
  }
  if (const auto failure = format.is_text() ? std::nullopt : format.open(*bytes, opened)) {
    report_file(findings, failure->is_past_limit ? built_in::limit : built_in::xlsx, path, sources,
                "cannot read this workbook: " + failure->message);
    return nullptr;
  }
  opened.may_have_waivers = find_rare(opened.text, waiver_marker) != npos;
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
