#pragma once

#include "app/application.hpp"

namespace proofgate::app {

enum class Health { ok, warning, broken };
constexpr auto enum_names(Health) { return std::array{"ok", "warning", "broken"}; }

struct Diagnosis {
  std::string name;
  Health health;
  std::string detail;
  // Empty when all is well.
  std::string remedy;
};

// Tries each thing that a run needs of this machine.
std::vector<Diagnosis> diagnose(Application& application);

}  // namespace proofgate::app
