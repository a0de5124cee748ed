#pragma once

#include "base/json.hpp"
#include "supply/context.hpp"
#include "supply/registry.hpp"

namespace proofgate::supply {

// From "REGISTRY/FILE" to the file's SHA-256 in hex.
using Downloads = std::map<std::string, std::string>;

// What an ecosystem's own tool made from manifests: resolved, downloaded, installed or compiled dependencies.
struct Layer {
  base::Cache::Entry entry;
  bool was_cached = true;
  Downloads downloads;
  // What its maker noted.
  Json notes;

  // Holds the folders `work` and `layer`. Jobs wrote them: follow no link there.
  fs::path files() const { return entry.path / "files"; }
  // Jobs then see those two as the work folder and k_layer_folder. What they change goes to disk, and is thrown away.
  void put_under(sandbox::Layout& layout, const Context& context) const;
};

// A layer in the making. Each job has a sandbox of its own; only the work folder and k_layer_folder last.
class LayerDraft {
 public:
  LayerDraft(fs::path files, const Context& context);

  // What else jobs see, such as a toolchain.
  sandbox::Layout layout;
  Json notes = Json::object();

  // Paths are as jobs see them, below one of the two folders. Neither follows a link that a job made.
  void write(const std::string& path, std::string_view content);
  std::optional<std::string> read(const std::string& path) const;
  // Gives later jobs a download as a file of that name in k_downloads_folder, which is read-only and does not last.
  // Returns its path on the host, where no job can change it.
  fs::path offer(const std::string& download, const std::string& name);

  // With the gateway as its one way out. Throws evidence::Inconclusive when the downloads pass a limit.
  sandbox::Captured fetch(const sandbox::Job& job, const Registries& registries);
  // With no way out.
  sandbox::Captured run(const sandbox::Job& job);
  // Logs what a failed job printed, and throws evidence::Inconclusive: REGISTRY_FAILURE if a registry let the last
  // fetch down, else INSTALL_FAILED. `attempt` reads as in "cargo could not fetch the dependencies".
  void require_success(const sandbox::Captured& result, std::string_view attempt) const;

  const Downloads& downloads() const { return downloads_; }
  // As Layer::files().
  const fs::path& files() const { return files_; }

 private:
  sandbox::Layout full_layout() const;
  int open_inside(const std::string& path, int flags) const;

  fs::path files_;
  const Context& context_;
  // Holds a hard link to each download, so that `gc` cannot take it from under us.
  base::Cache::Draft kept_;
  Downloads downloads_;
  // By the same names: where each came from, and its file.
  std::map<std::string, std::pair<std::string, fs::path>> origins_;
  std::string registry_problem_;
};

constexpr const char* k_downloads_folder = "/proofgate/downloads";

// `inputs` must hold all that `make` lets its jobs see, the toolchain's identity included: it is the layer's key.
Layer provide_layer(const Json& inputs, const Context& context, const std::function<void(LayerDraft&)>& make);

}  // namespace proofgate::supply
