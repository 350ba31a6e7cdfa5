// Prints all that generated code reads of a bundle, as one line of JSON. A table's record inside another is printed
// as its table and row.
#pragma once

#include <cstdio>
#include <string>

namespace dump {

inline void text(std::string_view value) {
  std::putchar('"');
  for (const char c : value)
    static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\' ? std::printf("\\u%04x", c) : std::putchar(c);
  std::putchar('"');
}

template <class T>
void value(const T& held, bool is_top = false);

inline void value(tabard::runtime::Dice dice) { text(dice.notation()); }
inline void value(tabard::runtime::Asset asset) {
  text(std::string(asset.path) + (asset.bytes.empty() ? "" : "=") + std::string(asset.bytes));
}

template <class T>
void value(const std::optional<T>& held) {
  held ? value(*held) : void(std::printf("null"));
}

template <class Key, class T>
void value(const std::pair<Key, T>& entry) {
  std::printf("[");
  value(entry.first);
  std::printf(",");
  value(entry.second);
  std::printf("]");
}

template <class T>
void value(const T& held, bool is_top) {
  const char* comma = "";
  if constexpr (std::is_same_v<T, bool>) {
    std::printf("%s", held ? "true" : "false");
  } else if constexpr (std::is_same_v<T, double>) {
    std::printf("%.17g", held);
  } else if constexpr (std::is_integral_v<T>) {
    std::printf("%s", std::to_string(held).c_str());
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    text(held);
  } else if constexpr (std::is_enum_v<T>) {
    if (std::is_signed_v<std::underlying_type_t<T>>) return text(name_of(held));
    std::printf("[");
    for (int bit = 0; bit < 64; ++bit) {
      if ((static_cast<std::uint64_t>(held) >> bit & 1) == 0) continue;
      std::printf("%s", std::exchange(comma, ","));
      text(name_of(static_cast<T>(std::uint64_t{1} << bit)));
    }
    std::printf("]");
  } else if constexpr (std::is_base_of_v<tabard::runtime::RecordView, T>) {
    if (!is_top && !table_of(held).empty())
      return void(std::printf(R"({"$table":"%s","$row":%u})", std::string(table_of(held)).c_str(), row_of(held)));
    std::printf("{");
    visit_fields(held, [&](std::string_view name, const auto& field) {
      std::printf("%s", std::exchange(comma, ","));
      text(name);
      std::printf(":");
      value(field);
    });
    std::printf("}");
  } else {
    std::printf("[");
    for (const auto& item : held) {
      std::printf("%s", std::exchange(comma, ","));
      if constexpr (std::is_base_of_v<tabard::runtime::RecordView, std::decay_t<decltype(item)>>) {
        value(item, is_top);
      } else {
        value(item);
      }
    }
    std::printf("]");
  }
}

template <class Content>
void bundle(const char* path) {
  const auto content = Content::load(path);
  if (!content) {
    text(content.message());
  } else {
    const char* comma = "";
    std::printf("{");
    visit_tables(*content, [&](std::string_view name, const auto& table) {
      std::printf("%s", std::exchange(comma, ","));
      text(name);
      std::printf(":");
      value(table, true);
    });
    std::printf("}");
  }
  std::printf("\n");
}

}  // namespace dump
