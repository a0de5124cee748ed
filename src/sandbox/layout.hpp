#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/cache.hpp"

namespace proofgate::sandbox {

// The same in every sandbox, since installed packages remember their path.
constexpr const char* k_work_folder = "/work";
constexpr const char* k_home_folder = "/home/runner";
// For what a layer holds outside the work folder, such as a virtual environment or a compiler's cache.
constexpr const char* k_layer_folder = "/layer";
// Where jobs leave files for us to read.
constexpr const char* k_reports_folder = "/proofgate/reports";

constexpr std::uint16_t k_gateway_port = 4870;

enum class WorkFolder { empty, overlay, shared };

// What a sandbox sees besides the host's /usr. Keys are absolute paths inside it: below /proofgate, which is
// read-only, or below /tmp or the home folder.
struct Layout {
  // To host paths. Read-only.
  std::map<std::string, fs::path> mounts;
  // To their content. One that starts with "#!" is executable.
  std::map<std::string, std::string> files;
  // To their targets.
  std::map<std::string, std::string> links;

  // With `shared`, the work folder is `work_source`, and jobs change it. With `overlay`, `work_source` holds nothing
  // but a folder `work` and perhaps `layer`, which jobs see while their changes stay in the sandbox.
  WorkFolder work = WorkFolder::empty;
  fs::path work_source;
  // With `shared`: what jobs see as k_layer_folder, and change.
  std::optional<fs::path> layer_source;
  // With `overlay`: an empty folder that takes the changes in place of memory, if its file system can bear an overlay.
  std::shared_ptr<const base::Cache::Draft> changes;

  // Whether we listen on k_gateway_port of the jobs' loopback.
  bool has_gateway = false;

  // Host folders to cover, should they lie within what is visible.
  std::vector<fs::path> secrets;
};

}  // namespace proofgate::sandbox
