#pragma once

#include "supply/layer.hpp"

namespace proofgate::supply {

// A server of the system's that a recipe may name.
struct ServiceKind {
  // As a recipe spells it.
  std::string name;
  // Debian's.
  std::string package;
  std::string title;
  // Under /usr, where sandboxes see it.
  std::optional<fs::path> (*find_server)();
  std::string_view script;
  bool has_prepared_data;
  base::Environment variables;

  // As in "Redis 7.0.15". Nothing if it is not installed.
  std::optional<std::string> describe(const Context& context) const;
  std::string remedy() const { return "Install it: sudo apt-get install " + package; }
};

const std::vector<ServiceKind>& service_kinds();

// Servers on one sandbox's loopback. They are among a stage's processes, so that none of those outlives it by way of
// a server. Their data lasts from one stage to the next. Failures are evidence::Inconclusive.
class Services {
 public:
  // The names must be those of service_kinds().
  Services(const std::set<std::string>& names, const Context& context);

  // Empty when there are none.
  const std::string& description() const { return description_; }
  void add_to(sandbox::Layout& layout);
  // What scripts need to find them.
  base::Environment variables() const;
  // Both are for within a stage.
  void start(sandbox::Sandbox& sandbox) const;
  void stop(sandbox::Sandbox& sandbox) const;

 private:
  std::vector<const ServiceKind*> kinds_;
  const Context& context_;
  std::string description_;
  std::vector<Layer> prepared_;
};

}  // namespace proofgate::supply
