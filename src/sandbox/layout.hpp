#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace proofgate::sandbox {

// The same in every sandbox, since installed packages remember their path.
constexpr const char* k_work_folder = "/work";
constexpr const char* k_home_folder = "/home/runner";
// For what a layer holds outside the work folder, such as a virtual environment or a compiler's cache.
constexpr const char* k_layer_folder = "/layer";
// Where jobs leave files for us to read.
constexpr const char* k_reports_folder = "/proofgate/reports";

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
  // but a folder `work`, which jobs see while their changes stay in the sandbox.
  WorkFolder work = WorkFolder::empty;
  fs::path work_source;

  // Host folders to cover, should they lie within what is visible.
  std::vector<fs::path> secrets;
};

}  // namespace proofgate::sandbox
