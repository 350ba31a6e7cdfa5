// Writes all that generated code reads of a bundle, as one line of JSON. A table's record inside another is written
// as its table and row.
#pragma once

#include <cstdio>
#include <string>

namespace dump {

inline std::string printed;

inline void put(std::string_view part) { printed += part; }

template <class Number>
void put_number(const char* form, Number number) {
  char digits[32];
  std::snprintf(digits, sizeof digits, form, number);
  printed += digits;
}

inline void text(std::string_view value) {
  put("\"");
  for (const char c : value)
    static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\' ? put_number("\\u%04x", c) : put({&c, 1});
  put("\"");
}

template <class T>
void value(const T& held, bool is_top = false);

inline void value(tabard::runtime::Dice dice) { text(dice.notation()); }
inline void value(tabard::runtime::Asset asset) {
  text(std::string(asset.path) + (asset.bytes.empty() ? "" : "=") + std::string(asset.bytes));
}

template <class T>
void value(const std::optional<T>& held) {
  held ? value(*held) : put("null");
}

template <class Key, class T>
void value(const std::pair<Key, T>& entry) {
  put("[");
  value(entry.first);
  put(",");
  value(entry.second);
  put("]");
}

template <class T>
void value(const T& held, bool is_top) {
  const char* comma = "";
  if constexpr (std::is_same_v<T, bool>) {
    put(held ? "true" : "false");
  } else if constexpr (std::is_same_v<T, double>) {
    put_number("%.17g", held);
  } else if constexpr (std::is_integral_v<T>) {
    put(std::to_string(held));
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    text(held);
  } else if constexpr (std::is_enum_v<T>) {
    if (std::is_signed_v<std::underlying_type_t<T>>) return text(name_of(held));
    put("[");
    for (int bit = 0; bit < 64; ++bit) {
      if ((static_cast<std::uint64_t>(held) >> bit & 1) == 0) continue;
      put(std::exchange(comma, ","));
      text(name_of(static_cast<T>(std::uint64_t{1} << bit)));
    }
    put("]");
  } else if constexpr (std::is_base_of_v<tabard::runtime::RecordView, T>) {
    if (!is_top && !table_of(held).empty())
      return (
          put(R"({"$table":")" + std::string(table_of(held)) + R"(","$row":)" + std::to_string(row_of(held)) + "}"));
    put("{");
    visit_fields(held, [&](std::string_view name, const auto& field) {
      put(std::exchange(comma, ","));
      text(name);
      put(":");
      value(field);
    });
    put("}");
  } else {
    put("[");
    for (const auto& item : held) {
      put(std::exchange(comma, ","));
      if constexpr (std::is_base_of_v<tabard::runtime::RecordView, std::decay_t<decltype(item)>>) {
        value(item, is_top);
      } else {
        value(item);
      }
    }
    put("]");
  }
}

template <class Content>
void tables(const Content& content) {
  const char* comma = "";
  put("{");
  visit_tables(content, [&](std::string_view name, const auto& table) {
    put(std::exchange(comma, ","));
    text(name);
    put(":");
    value(table, true);
  });
  put("}\n");
}

}  // namespace dump
