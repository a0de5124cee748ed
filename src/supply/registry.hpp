#pragma once

#include <re2/re2.h>

#include "base/http_client.hpp"

namespace proofgate::supply {

// One of the operator's registries, as the gateway offers it. Nothing of a repository's has a say in it. The gateway
// calls it on several threads. A `path` is what a job asked for below gateway_address(name()): it has no leading
// slash, no query and no way up, and is still percent-encoded.
class Registry {
 public:
  virtual ~Registry() = default;

  // One word.
  virtual std::string name() const = 0;
  // With the operator's credentials. Each is tried while those before it answer 404 or 410. None refuses the path.
  virtual std::vector<base::HttpRequest> requests_for(const std::string& path) const = 0;
  // Whether it is a file that never changes. Those are stored, and signed.
  virtual bool is_artifact(std::string_view path) const = 0;
  // An answer of ours that stands in for the registry's.
  virtual std::optional<std::string> own_answer(const std::string& /*path*/) const { return std::nullopt; }

  // In all other answers, the pattern's one group is a download address, which may be relative. The gateway puts one
  // of its own there, with the same file name.
  virtual const RE2* listed_address() const { return nullptr; }
  // For such an address. Nothing refuses it. Credentials are for the registry's own host alone.
  virtual std::optional<base::HttpRequest> request_for_listed(const std::string& /*url*/) const { return std::nullopt; }
};

using Registries = std::vector<const Registry*>;

// Where a job that fetches finds the registry, with no slash at the end. It is the same in every run.
std::string gateway_address(std::string_view registry_name);

}  // namespace proofgate::supply
