// Windows' own header, and the UTF-16 that its functions take. Only files that are for Windows alone include it.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <string>
#include <string_view>

namespace tabard {

// Empty if `flags` make it fail.
inline std::wstring to_wide(std::string_view text, UINT code_page = CP_UTF8, DWORD flags = 0) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(MultiByteToWideChar(code_page, flags, text.data(), size, nullptr, 0), L'\0');
  MultiByteToWideChar(code_page, flags, text.data(), size, wide.data(), static_cast<int>(wide.size()));
  return wide;
}

inline std::string from_wide(std::wstring_view wide, UINT code_page = CP_UTF8) {
  const int size = static_cast<int>(wide.size());
  std::string text(WideCharToMultiByte(code_page, 0, wide.data(), size, nullptr, 0, nullptr, nullptr), '\0');
  WideCharToMultiByte(code_page, 0, wide.data(), size, text.data(), static_cast<int>(text.size()), nullptr, nullptr);
  return text;
}

}  // namespace tabard
