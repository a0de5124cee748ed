#pragma once

#include "supply/registry.hpp"
#include "supply/tool.hpp"

namespace proofgate::ecosystems::go {

// The module proxies of the operator's GOPROXY. No module comes straight from its repository, so `direct` ends the
// list.
class Proxies final : public supply::Registry {
 public:
  // As GOPROXY and GONOPROXY have them.
  Proxies(std::string_view list, std::string private_patterns);
  // What this `go` of the host says outside any module.
  static Proxies of_operator(const fs::path& program, const supply::Context& context);

  std::string name() const override { return "go"; }
  std::vector<base::HttpRequest> requests_for(const std::string& path) const override;
  bool is_artifact(std::string_view path) const override;

  const std::vector<std::string>& addresses() const { return addresses_; }
  // The name of such a module must reach no proxy.
  bool is_private(std::string_view module) const;

 private:
  std::vector<std::string> addresses_;
  std::string private_patterns_;
};

// "MODULE@VERSION" for the path of a module's archive.
std::optional<std::string> module_in_archive(std::string_view path);

}  // namespace proofgate::ecosystems::go
