#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <ranges>
#include <set>
#include <thread>
#include <variant>

// Instantiates the JSON templates here, once, and not in every file.
inline std::string precompile_json(const std::string& text) {
  nlohmann::json value = nlohmann::json::parse(text);
  value["a"] = {{"b", 1}, {"c", text}, {"d", true}};
  return value.at("a").value("c", text) + value.dump();
}
