#pragma once

#include "ecosystems/javascript/packages/registry.hpp"
#include "supply/registry.hpp"

namespace proofgate::ecosystems::javascript {

// The operator's npm registries as one, with a package's metadata at NAME and its tarballs at NAME/-/FILE.tgz.
class GatewayRegistry final : public supply::Registry {
 public:
  explicit GatewayRegistry(const javascript::Registry& registry) : registry_(registry) {}

  std::string name() const override { return k_registry_name; }
  std::vector<base::HttpRequest> requests_for(const std::string& path) const override;
  bool is_artifact(std::string_view path) const override { return path.contains("-/") && !is_package_name(path); }
  const RE2* listed_address() const override;
  std::optional<base::HttpRequest> request_for_listed(const std::string& url) const override;

 private:
  static bool is_package_name(std::string_view path) { return Package{std::string(path), "0.0.0"}.is_well_formed(); }

  const javascript::Registry& registry_;
};

}  // namespace proofgate::ecosystems::javascript
