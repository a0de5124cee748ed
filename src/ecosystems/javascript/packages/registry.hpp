#pragma once

#include "base/fd.hpp"
#include "base/http_client.hpp"
#include "ecosystems/javascript/packages/package.hpp"

namespace proofgate::ecosystems::javascript {

// As the gateway and receipts call them all.
constexpr const char* k_registry_name = "npm";

// The operator's registries, as npm's own configuration names them. Nothing of a repository's has a say.
class Registry {
 public:
  // Nothing if PATH has no npm, or only a version manager's stand-in for it.
  static std::optional<Registry> from_npm_in_path(const base::Deadline& deadline);
  static Registry from_npm(const fs::path& node, const fs::path& npm_folder, const base::Deadline& deadline);

  // What npm_settings.cjs prints.
  explicit Registry(Json settings);

  // Where most registries keep the tarball.
  base::HttpRequest request_for(const Package& package) const;
  // The package's metadata, which says where its tarballs are.
  base::HttpRequest metadata_request_for(const Package& package) const;
  // For an address from that metadata.
  base::HttpRequest request_for(const Package& package, const std::string& url) const;
  // The same for an address whose package is not known. Nothing unless one of the registries is on its host.
  std::optional<base::HttpRequest> request_to_own_host(const std::string& url) const;

 private:
  base::HttpRequest request_beside(const std::string& registry, const std::string& url) const;
  std::string address_for(const Package& package) const;
  bool add_credentials(std::string_view url, base::HttpRequest& request) const;
  std::optional<std::string> as_file(const char* setting);

  Json settings_;
  std::vector<base::Fd> files_;
  base::HttpRequest request_;
};

}  // namespace proofgate::ecosystems::javascript
