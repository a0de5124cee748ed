#pragma once

#include <mutex>

#include "ecosystems/rust/operator_settings.hpp"
#include "supply/registry.hpp"

namespace proofgate::ecosystems::rust {

constexpr std::string_view k_sparse_prefix = "sparse+";

// The gateway's name for it.
std::string gateway_name(const RegistrySetting& setting);

// A registry that speaks Cargo's sparse protocol. Its index is passed on, and its crates have addresses of ours.
class SparseRegistry final : public supply::Registry {
 public:
  SparseRegistry(RegistrySetting setting, base::HttpRequest request, base::Deadline deadline);

  std::string name() const override { return gateway_name(setting_); }
  std::vector<base::HttpRequest> requests_for(const std::string& path) const override;
  bool is_artifact(std::string_view path) const override;
  std::optional<std::string> own_answer(const std::string& path) const override;

 private:
  base::HttpRequest request_to(const std::string& url) const;
  std::string download_template() const;

  RegistrySetting setting_;
  base::HttpRequest request_;
  base::Deadline deadline_;
  // Ends in a slash. Empty for a source that is no sparse index.
  std::string index_;
  mutable std::mutex mutex_;
  mutable std::string download_template_;
};

// The text of a config.toml that sends Cargo to the gateway for each of them.
std::string gateway_settings(const std::vector<RegistrySetting>& registries);

}  // namespace proofgate::ecosystems::rust
