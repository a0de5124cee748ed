#pragma once

#include "ecosystems/ecosystem.hpp"
#include "supply/tool.hpp"

namespace proofgate::ecosystems::python {

// Where sandboxes see the files of scripts/.
constexpr const char* k_scripts_folder = "/proofgate/python-scripts";

struct ToolchainRequest {
  supply::ToolPin python;
  bool needs_uv = true;
  // For a recipe's command in a project that declares nothing: the system's Python, with the packages it has.
  bool prefers_system = false;
};

// A Python, and uv. Failures are evidence::Inconclusive.
class Toolchain {
 public:
  Toolchain(const ToolchainRequest& request, const supply::Context& context);

  const supply::Tool& python() const { return python_; }
  const supply::Tool& uv() const { return uv_.value(); }
  bool shares_system_packages() const { return shares_system_packages_; }
  // As sandboxes see them.
  std::string python_program() const;
  static std::string search_path(std::string_view environment_folder);

  std::string identity() const;
  std::string describe() const;
  void add_to(sandbox::Layout& layout) const;
  void require_whole() const;

 private:
  const supply::Context& context_;
  supply::Tool python_;
  std::optional<supply::Tool> uv_;
  bool shares_system_packages_;
};

// The operator's pip, or nothing.
std::optional<fs::path> find_pip();

std::vector<Diagnosis> diagnose_toolchains(const supply::Context& context);

}  // namespace proofgate::ecosystems::python
