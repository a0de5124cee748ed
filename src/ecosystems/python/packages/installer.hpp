#pragma once

#include "ecosystems/python/manifests/requirement.hpp"
#include "ecosystems/python/packages/index.hpp"
#include "supply/layer.hpp"

namespace proofgate::ecosystems::python {

// Where jobs see the virtual environment of the layer that they are under.
constexpr const char* k_environment_folder = "/layer/venv";

// A layer that holds a virtual environment, which works from any folder.
struct VirtualEnvironment {
  supply::Layer layer;

  // From normalized names to versions.
  std::map<std::string, std::string> packages() const;
  // With those that building its packages took.
  supply::Downloads downloads() const;
  // Beside another layer, read-only. Returns the environment's folder there.
  std::string mount(const std::string& name, sandbox::Layout& layout) const;
};

struct Wanted {
  Requirements requirements;
  Requirements constraints;
  Requirements overrides;
  // A resolution is kept for as long as this stays the same: a lockfile's hash, or the commit's day.
  std::string period;
  // Is given uv's words when nothing satisfies them, and may throw a better refusal than ours.
  std::function<void(std::string_view)> on_conflict = [](std::string_view) {};
};

// Has uv resolve and install, in layers. Failures are evidence::Inconclusive.
class Installer {
 public:
  // `build_period` is for the requirements of build backends, which no lockfile covers.
  Installer(const Toolchain& toolchain, const supply::Context& context, std::chrono::sys_days commit_day,
            std::string build_period);

  // Exact versions, as the index had them at the end of the commit's day.
  Requirements resolve(const Wanted& wanted);
  // Whether the last of those had to take the index as it was on a later day.
  bool passed_over_date() const { return passed_over_date_; }
  // Of exact versions. Each download is held against the hashes that they have.
  VirtualEnvironment install(const Requirements& pins);
  VirtualEnvironment install_for_build(const Requirements& requirements);

  // For the requirements that pass resolve(): it gives those from git their wheels.
  std::function<Requirements(Requirements)> with_wheels = [](Requirements same) { return same; };
  // The path must say what the file is, since it stands for it in layers' keys.
  void show_to_jobs(const std::string& path, const fs::path& file) { shown_[path] = file; }

  // Its jobs see the toolchain.
  supply::Layer provide_layer(Json inputs, const std::function<void(supply::LayerDraft&)>& make) const;
  sandbox::Job uv_job(std::vector<std::string> arguments) const;
  const Toolchain& toolchain() const { return toolchain_; }
  const supply::Context& context() const { return context_; }

 private:
  // The wheels that were built for one layer, by package.
  struct Built {
    std::multimap<std::string, supply::Layer> wheels;
    std::set<std::string> archives;
    supply::Downloads downloads;
  };

  const IndexSettings& index_settings();
  // Builds a wheel of each source archive that uv asks for, and runs the job again.
  sandbox::Captured fetch_wheels(supply::LayerDraft& draft, Built& built, const std::function<sandbox::Job()>& job);
  void add_wheel_of(const std::string& archive, supply::LayerDraft& draft, Built& built);
  void fetch_into_environment(const Requirements& pins, supply::LayerDraft& draft);

  const Toolchain& toolchain_;
  const supply::Context& context_;
  std::chrono::sys_days commit_day_;
  std::string build_period_;
  std::optional<IndexSettings> index_settings_;
  std::set<std::string> being_built_;
  bool passed_over_date_ = false;
  std::map<std::string, fs::path> shown_;
};

}  // namespace proofgate::ecosystems::python
