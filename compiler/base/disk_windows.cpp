#ifdef _WIN32
#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/disk.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/windows_api.h"

namespace tabard::disk {
namespace {

// In this form, a path may be longer than 260 characters.
std::wstring native(const std::string& path) {
  if (is_device(path)) return to_wide(R"(\\.\)" + std::string(file_name(path)));
  const std::string plain = resolve_path("", path);
  if (plain.starts_with("//")) return to_wide(R"(\\?\UNC)" + replace_all(plain.substr(1), "/", "\\"));
  return to_wide((plain.starts_with('/') ? "" : R"(\\?\)") + replace_all(plain, "/", "\\"));
}

Failure failure_of(DWORD code) {
  std::array<wchar_t, 512> words{};
  const DWORD count = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                     words.data(), static_cast<DWORD>(words.size()), nullptr);
  std::string message = from_wide({words.data(), count});
  message.erase(message.find_last_not_of(". \r\n") + 1);
  return {message.empty() ? "Windows error " + std::to_string(code) : message};
}

// Opens what a path leads to, only to ask about it, and in nobody's way.
class Inspection {
 public:
  explicit Inspection(const std::string& path)
      : handle_(CreateFileW(native(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr)) {
    if (handle_ == INVALID_HANDLE_VALUE || !GetFileInformationByHandle(handle_, &facts)) error = GetLastError();
  }
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;
  ~Inspection() {
    if (handle_ != INVALID_HANDLE_VALUE) CloseHandle(handle_);
  }

  bool has(DWORD attribute) const { return (facts.dwFileAttributes & attribute) != 0; }
  std::uint64_t size() const { return std::uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow; }

  // Empty where the volume cannot tell.
  std::string final_path() const {
    std::wstring path(GetFinalPathNameByHandleW(handle_, nullptr, 0, 0), L'\0');
    path.resize(GetFinalPathNameByHandleW(handle_, path.data(), static_cast<DWORD>(path.size()), 0));
    return resolve_path("", from_wide(path));
  }

  BY_HANDLE_FILE_INFORMATION facts{};
  DWORD error = 0;

 private:
  HANDLE handle_;
};

constexpr std::int64_t ticks_a_second = 10'000'000;

std::int64_t ticks_of(FILETIME time) { return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; }

}  // namespace

FileStatus status(const std::string& path) {
  if (is_device(path)) return {};
  const Inspection file(path);
  if (file.error != 0) return {file.error == ERROR_ACCESS_DENIED ? FileKind::barred : FileKind::missing};
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  const std::int64_t changed = ticks_of(file.facts.ftLastWriteTime);
  const bool is_folder = file.has(FILE_ATTRIBUTE_DIRECTORY);
  return {.kind = is_folder ? FileKind::folder : FileKind::file,
          .size = is_folder ? 0 : file.size(),
          .changed = changed,
          .is_read_only = !is_folder && file.has(FILE_ATTRIBUTE_READONLY),
          .is_recent = std::abs(changed - ticks_of(now)) < recent_seconds * ticks_a_second};
}

// These two are in every folder.
bool is_device(const std::string& path) {
  return equal_ignoring_case(file_name(path), "NUL") || equal_ignoring_case(file_name(path), "CON");
}

Result<std::uint64_t> size(const std::string& path) {
  if (is_device(path)) return Failure{"it is a device"};
  const Inspection file(path);
  if (file.error != 0) return failure_of(file.error);
  if (file.has(FILE_ATTRIBUTE_DIRECTORY)) return Failure{"it is a folder"};
  return file.size();
}

Result<std::vector<FolderEntry>> list(const std::string& folder) {
  std::vector<FolderEntry> entries;
  WIN32_FIND_DATAW found{};
  const HANDLE search = FindFirstFileExW(native(folder + "/*").c_str(), FindExInfoBasic, &found, FindExSearchNameMatch,
                                         nullptr, FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) {
    // An empty drive has not even `.`.
    if (GetLastError() == ERROR_FILE_NOT_FOUND) return entries;
    return failure_of(GetLastError());
  }
  do {
    const std::string name = from_wide(found.cFileName);
    // Links and junctions are reparse points. So is a folder of OneDrive, whose real path is merely its own.
    const bool is_link = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    if (name != "." && name != "..")
      entries.push_back({name, (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0, is_link});
  } while (FindNextFileW(search, &found));
  const DWORD error = GetLastError();
  FindClose(search);
  if (error != ERROR_NO_MORE_FILES) return failure_of(error);
  return entries;
}

std::string real_path(const std::string& path) {
  if (const Inspection file(path); file.error == 0) {
    const std::string real = file.final_path();
    return real.empty() ? path : real;
  }
  const std::string folder = parent_path(path);
  return folder == path || !is_absolute(path) ? path : resolve_path(real_path(folder), file_name(path));
}

std::FILE* open(const std::string& path, const char* mode) {
  return _wfopen(native(path).c_str(), to_wide(mode).c_str());
}

std::optional<Failure> make_folders(const std::string& folder) {
  if (status(folder).kind == FileKind::folder) return std::nullopt;
  if (const std::string parent = parent_path(folder); parent != folder) make_folders(parent);
  if (CreateDirectoryW(native(folder).c_str(), nullptr)) return std::nullopt;
  const DWORD error = GetLastError();
  // Another run may have made it meanwhile.
  return status(folder).kind == FileKind::folder ? std::nullopt : std::optional(failure_of(error));
}

// A file that is open cannot be replaced. A game that reloads it, or a virus scanner, soon lets go.
std::optional<Failure> move_over(const std::string& source, const std::string& target) {
  constexpr int tries = 40;
  constexpr DWORD pause_milliseconds = 50;
  for (int i = 0; i < tries; ++i) {
    if (MoveFileExW(native(source).c_str(), native(target).c_str(), MOVEFILE_REPLACE_EXISTING)) return std::nullopt;
    const DWORD error = GetLastError();
    if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION && error != ERROR_USER_MAPPED_FILE)
      return failure_of(error);
    if (status(target).is_read_only) return Failure{"it is read-only"};
    Sleep(pause_milliseconds);
  }
  return Failure{
      "another program has it open, or it is protected; close the game or editor that uses it, and try again"};
}

void remove(const std::string& path) { DeleteFileW(native(path).c_str()); }

}  // namespace tabard::disk
#endif
