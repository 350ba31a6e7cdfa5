// The typed ways to find records and map entries in C#. They are extension methods, in no namespace: a table's type
// must stay `TableView<T>` for the programs that name it, and they must need no `using`.
#pragma once

#include "generate/model.h"

namespace tabard {

// Spans and nullable references, which C# 7 and its libraries lack.
inline constexpr const char* if_modern_csharp =
    "#if NETCOREAPP3_0_OR_GREATER || NETSTANDARD2_1_OR_GREATER || UNITY_2021_2_OR_NEWER\n";

std::string csharp_string(std::string_view text);

// `type_of` gives a column's type as if it were not optional, and `record_type` that of a shape's records.
std::string csharp_finders(const CodeModel& model, const std::string& class_name,
                           const std::function<std::string(const CodeModel::Column&)>& type_of,
                           const std::function<std::string(std::size_t)>& record_type);

}  // namespace tabard
