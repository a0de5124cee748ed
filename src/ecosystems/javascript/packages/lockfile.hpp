#pragma once

#include <set>

#include "ecosystems/javascript/packages/git_packages.hpp"
#include "ecosystems/javascript/packages/package.hpp"

namespace proofgate::ecosystems::javascript {

// Where the package manager finds a package that we stored for it.
struct StoredPackage {
  Integrity sha512;
  // Inside the sandbox.
  std::string path;
};

// What a lockfile asks for on this platform. Reading throws base::JsonError when the file is not a lockfile, and
// evidence::Inconclusive for an entry that is malformed, or neither in a registry nor in the repository.
class Lockfile {
 public:
  static Lockfile read_npm(std::string_view text);
  static Lockfile read_pnpm(std::string_view text);
  static Lockfile read_yarn(std::string_view text);
  static Lockfile read_berry(std::string_view text);
  // bun.lock or bun.lockb.
  static Lockfile read_bun(std::string_view text);
  // For a workspace that has a pnpm-lock.yaml of its own.
  void add_pnpm(const std::string& folder, std::string_view text);

  // Where we read no lockfile in full, the manifests say which paths of the repository are dependencies.
  void add_local_dependencies(const std::string& folder, const Json& manifest, bool is_locked = false);

  // Of Yarn and Bun: the text, with no address but k_sandbox_registry.
  const std::string& redirected() const { return redirected_; }
  // The major version of its format.
  int format() const { return format_; }
  // A package may occur more than once.
  const std::vector<Package>& packages() const { return packages_; }
  // By name. They are not among packages().
  const std::map<std::string, GitSpec>& git_specs() const { return git_specs_; }
  // Paths in the repository. Of a linked folder the install needs only the manifest; a copied path it needs whole.
  const std::set<std::string>& linked_folders() const { return linked_folders_; }
  const std::set<std::string>& copied_paths() const { return copied_paths_; }

  // npm before 11 lets an installed package have optional dependencies that the lockfile lacks.
  void forget_unlocked_optional_dependencies();
  // An older pnpm installs what the lockfile says, whatever the catalogs in these settings now ask for.
  // Throws evidence::Inconclusive.
  void require_catalogs(const Json& settings) const;
  // The manifest of that folder, with the dependencies that pnpm locked for it once hooks had changed them.
  Json as_locked(const std::string& folder, Json manifest) const;

  // The lockfiles, by folder, for an install with no network: `stored` has one item for each of packages().
  std::map<std::string, std::string> completed(const std::vector<StoredPackage>& stored,
                                               const std::map<std::string, StoredPackage>& from_git = {});

 private:
  static Lockfile read_binary_bun(std::string_view bytes);
  void add_locked(Package package);
  // Whether the source is a git repository, or our tarball of one. `entry` is to get that tarball's integrity.
  bool add_if_from_git(const std::string& name, std::string_view source, Json* entry = nullptr);
  // `entry` is the object in the document that holds the package's integrity. `is_asked_by_address` says that a
  // manifest names the address, and not a version.
  void add_package(Package package, const std::optional<std::string>& address, bool is_asked_by_address, Json& entry);
  void add_npm_entry(const std::string& location, const std::set<std::string>& asked_addresses, Json& entry);
  void add_npm_1_entries(Json& parent);
  void add_pnpm_entry(const std::string& folder, std::string_view key, Json& entry);

  enum class Manager { npm, pnpm };
  Manager manager_ = Manager::npm;
  int format_ = 0;
  // By folder. On the heap, so that `entries_` survives a move.
  std::map<std::string, std::unique_ptr<Json>> documents_;
  std::vector<Package> packages_;
  std::vector<Json*> entries_;
  std::set<std::string> linked_folders_;
  std::set<std::string> copied_paths_;
  std::string redirected_;
  std::map<std::string, GitSpec> git_specs_;
  std::vector<std::pair<std::string, Json*>> git_entries_;
};

bool is_berry_lockfile(std::string_view text);

// Whether what a manifest asks for, or a lockfile has, comes from a host of its own or from running code.
bool is_remote(std::string_view source);
[[noreturn]] void throw_outside_registry(std::string_view name, const std::string& source);

constexpr std::array k_dependency_kinds{"dependencies", "devDependencies", "optionalDependencies"};

// Takes out of a manifest, or a part of pnpm's lockfile, the runtimes that pnpm would download. Node is ours to supply.
void remove_runtime_dependencies(Json& dependent);

// The address of the registry that stands in for the operator's inside a sandbox.
constexpr const char* k_sandbox_registry = "http://127.0.0.1:4873/";

// The normal form of a path that a lockfile or manifest gives. Throws evidence::Inconclusive if it leaves the
// repository.
std::string path_in_repository(std::string_view path);

}  // namespace proofgate::ecosystems::javascript
