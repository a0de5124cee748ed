#pragma once

#include "base/http_client.hpp"
#include "supply/context.hpp"

namespace proofgate::supply {

struct ToolVersion {
  std::vector<int> numbers;

  // The first dotted number in the text. Nothing for a pre-release, such as 1.26rc1 or 1.97.0-nightly.
  static std::optional<ToolVersion> find_in(std::string_view text);
  // 1.2.3 starts with 1 and with 1.2.
  bool starts_with(const ToolVersion& prefix) const;
  std::string text() const;
  auto operator<=>(const ToolVersion&) const = default;
};

// A place that a tool can be downloaded from. Failures are evidence::Inconclusive, RUNTIME_UNAVAILABLE.
class ToolSource {
 public:
  virtual ~ToolSource() = default;

  virtual std::string name() const = 0;
  // One version a line.
  virtual std::string list_releases() = 0;
  // Makes the folder `prefix` from files whose checksums it verified. Returns text that pins exactly what is there.
  virtual std::string install(const std::string& version, const fs::path& prefix) = 0;
};

// conda-forge's `package`, made to run from `folder` in a sandbox. Null unless micromamba or conda is in PATH.
std::unique_ptr<ToolSource> conda_source(std::string package, std::string folder, const Context& context);

// A compiler, an interpreter or a package manager, in any version.
struct ToolKind {
  // For people.
  std::string name;
  // Where sandboxes see its prefix, below /proofgate.
  std::string folder;
  // Below the prefix, with the arguments that make it print its version.
  std::vector<std::string> version_command;
  // What sandboxes see of an installed prefix, where it exists: the rest may be the operator's own.
  std::vector<std::string> parts;
  // Whether an installed one finds its libraries by the path that it has on the host.
  bool knows_its_prefix = false;
  // Prefixes on this machine that may hold it, the operator's first choice first.
  std::function<std::vector<fs::path>(const Context&)> installed;
  // In the order in which to try them. A null one is passed over.
  std::function<std::vector<std::unique_ptr<ToolSource>>(const Context&)> sources;
  // The next step, for when none can be had.
  std::string remedy;
};

// What a project asks for.
struct ToolPin {
  // For people, as in "go.mod asks for 1.25".
  std::string origin;
  std::function<bool(const ToolVersion&)> fits = [](const ToolVersion&) { return true; };
  // What will do when nothing that fits can be had.
  std::function<bool(const ToolVersion&)> will_do = [](const ToolVersion&) { return false; };
  // Among releases to download, and those that were downloaded.
  std::function<bool(const ToolVersion&, const ToolVersion&)> is_better = std::greater{};
};

struct Tool {
  const ToolKind* kind;
  ToolVersion version;
  fs::path prefix;
  // Pins exactly what is there, for layers' keys and the runtime's digest.
  std::string identity;
  // Null for an installed one.
  std::shared_ptr<base::Cache::Entry> downloaded;

  // As in "Go 1.25.3".
  std::string describe() const;
  void add_to(sandbox::Layout& layout) const;
  // For before a failure is laid to the commit.
  void require_whole(const base::Cache& cache) const;
};

// The installed ones that start in a sandbox, then those that were downloaded, the newest first.
std::vector<Tool> present_tools(const ToolKind& kind, const Context& context);

// A present one that fits, else the best release that does. Throws evidence::Inconclusive.
Tool provide_tool(const ToolKind& kind, const ToolPin& pin, const Context& context);

// The folders two above each file of this name in PATH, with links resolved.
std::vector<fs::path> prefixes_in_path(std::string_view program);

// Both are for a ToolSource. The second fails unless the file has this SHA-256.
std::string download_text(const base::HttpRequest& request, const Context& context);
void download_verified(const base::HttpRequest& request, std::string_view sha256_hex, const fs::path& file,
                       const Context& context);

}  // namespace proofgate::supply
