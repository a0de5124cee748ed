#pragma once

#include <string>
#include <vector>

namespace proofgate::ecosystems::javascript {

struct NpmrcSetting {
  std::string name;
  // As written, quotes included.
  std::string value;
};

// Every line but blank ones and comments. A line with no "=" has the value "true".
std::vector<NpmrcSetting> parse_npmrc(std::string_view text);

}  // namespace proofgate::ecosystems::javascript
