// JSON as a tree. RapidJSON's own tree does not compile with Clang 19, so RapidJSON checks and yaml-cpp reads.
#pragma once

#include <rapidjson/reader.h>
#include <yaml-cpp/yaml.h>

#include <stdexcept>
#include <string>

namespace tabard::test {

inline YAML::Node parse_json(const std::string& text) {
  rapidjson::StringStream stream(text.c_str());
  rapidjson::BaseReaderHandler<> handler;
  if (rapidjson::Reader().Parse(stream, handler).IsError())
    throw std::runtime_error("not JSON: " + text.substr(0, 2000));
  return YAML::Load(text);
}

}  // namespace tabard::test
