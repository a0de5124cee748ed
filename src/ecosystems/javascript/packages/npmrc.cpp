#include "ecosystems/javascript/packages/npmrc.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {

std::vector<NpmrcSetting> parse_npmrc(std::string_view text) {
  // npm ends a line at a carriage return alone, too.
  std::string unified(base::without_bom(text));
  std::ranges::replace(unified, '\r', '\n');
  std::vector<NpmrcSetting> settings;
  for (const std::string_view line : base::lines(unified)) {
    if (line.starts_with('#') || line.starts_with(';')) continue;
    const auto [name, value] = base::cut(line, "=");
    settings.push_back({std::string(base::trim(name)), std::string(line.contains('=') ? base::trim(value) : "true")});
  }
  return settings;
}

}  // namespace proofgate::ecosystems::javascript
