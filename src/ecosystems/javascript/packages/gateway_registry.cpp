#include "ecosystems/javascript/packages/gateway_registry.hpp"

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {

std::vector<base::HttpRequest> GatewayRegistry::requests_for(const std::string& path) const {
  if (is_package_name(path)) {
    base::HttpRequest request = registry_.metadata_request_for({path});
    // The job says whether it needs the dates, which only the full document has.
    request.headers.erase("Accept");
    return {request};
  }
  const auto package = Package::at_usual_address(path);
  if (!package || package->tarball_path() != path) return {};
  return {registry_.request_for(*package)};
}

const RE2* GatewayRegistry::listed_address() const {
  static const RE2 tarball(R"re("tarball"\s*:\s*"(https?:[^"]+)")re", RE2::Latin1);
  return &tarball;
}

// A publisher can put any member into the metadata, one named "tarball" too.
std::optional<base::HttpRequest> GatewayRegistry::request_for_listed(const std::string& url) const {
  return registry_.request_to_own_host(url);
}

}  // namespace proofgate::ecosystems::javascript
