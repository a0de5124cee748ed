#pragma once

#include "base/environment.hpp"
#include "base/http_client.hpp"
#include "base/json.hpp"

namespace proofgate::ecosystems::rust {

// A registry as the operator's Cargo would reach it.
struct RegistrySetting {
  // Empty for the default one.
  std::string name;
  // What manifests and lockfiles know it by. Empty for the default one.
  std::string index;
  // Where source replacement leads, written as Cargo does. Empty where that is the default registry itself.
  std::string served_from;
  std::optional<std::string> token;
};

struct OperatorSettings {
  // The default one first.
  std::vector<RegistrySetting> registries;
  // With the proxy and the authorities, and no address.
  base::HttpRequest request;
};

fs::path cargo_home(const base::Environment& environment);

// From the files in Cargo's home, and from variables. Throws evidence::Inconclusive.
OperatorSettings read_operator_settings(const base::Environment& environment);

}  // namespace proofgate::ecosystems::rust
