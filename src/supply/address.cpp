#include "supply/address.hpp"

#include <re2/re2.h>

namespace proofgate::supply {

std::string address_to_show(std::string url) {
  static const RE2 secret(R"((//)[^/]*@|\?.*)");
  RE2::GlobalReplace(&url, secret, R"(\1)");
  return url;
}

}  // namespace proofgate::supply
