#pragma once

#include <functional>
#include <string>
#include <vector>

namespace proofgate::guard {

// What an action, in any syntax, says about shipping.
struct ShippingTalk {
  // It has a verb such as deploy, publish, push or merge.
  bool may_ship = false;
  // It deploys, publishes software, or pushes a tag or a protected branch.
  bool ships_software = false;
};

ShippingTalk read_shipping_talk(std::string_view action, const std::function<bool(const std::string&)>& is_protected);

// Commit ids, whole or cut to 7 digits or more, in lower case.
std::vector<std::string> named_commits(std::string_view text);

}  // namespace proofgate::guard
