#pragma once

#include <mutex>

#include "ecosystems/python/packages/toolchain.hpp"
#include "supply/registry.hpp"

namespace proofgate::ecosystems::python {

constexpr const char* k_index_name = "python";

struct IndexSettings {
  // With their logins. A package comes from the first that has it.
  std::vector<std::string> addresses;
  // Hosts whose certificates are not checked.
  std::set<std::string> trusted_hosts;
  // With the certificates and the proxy.
  base::HttpRequest request;
};

// The indexes that the operator's uv is set to, else those of their pip. Throws evidence::Inconclusive.
IndexSettings ask_for_index_settings(const Toolchain& toolchain, const base::Deadline& deadline);

class PackageIndex final : public supply::Registry {
 public:
  // uv runs the code of any source archive that it gets, so it is given wheels alone.
  enum class Serves { wheels, anything };

  PackageIndex(const IndexSettings& settings, Serves serves) : settings_(settings), serves_(serves) {}

  std::string name() const override { return k_index_name; }
  std::vector<base::HttpRequest> requests_for(const std::string& path) const override;
  bool is_artifact(std::string_view path) const override { return !path.ends_with('/'); }
  const RE2* listed_address() const override;
  std::optional<base::HttpRequest> request_for_listed(const std::string& url) const override;

  // The names of the files that were asked for, and are no wheels.
  std::set<std::string> refused_files() const;

 private:
  base::HttpRequest request_for(const std::string& url, const std::string& index) const;

  const IndexSettings& settings_;
  Serves serves_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> refused_files_;
};

}  // namespace proofgate::ecosystems::python
