#pragma once

#include "base/http_client.hpp"
#include "ecosystems/javascript/packages/package.hpp"

namespace proofgate::ecosystems::javascript {

// The operator's registries, as npm's own configuration names them. Nothing of a repository's has a say.
class Registry {
 public:
  // Runs `npm config`. `npm` is the start of that command line.
  static Registry from_npm(std::vector<std::string> npm, const base::Deadline& deadline);

  // `configuration` is what `npm config list --json` prints. That leaves credentials out: they are in `npmrc`.
  Registry(const Json& configuration, std::string_view npmrc);

  base::HttpRequest request_for(const Package& package) const;

 private:
  std::optional<std::string> authorization_for(std::string_view url) const;

  // By scope; the empty scope is the default.
  std::map<std::string, std::string, std::less<>> addresses_;
  // By setting, such as "//HOST/PATH/:_authToken".
  std::map<std::string, std::string> credentials_;
  base::HttpRequest request_;
};

}  // namespace proofgate::ecosystems::javascript
