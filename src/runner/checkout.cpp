#include "runner/checkout.hpp"

#include <unistd.h>

#include "evidence/reason.hpp"

namespace proofgate::runner {
namespace {

// The pack is on standard input. Our changes are hidden from git, for scripts that want a clean tree.
constexpr const char* k_checkout_script = R"(set -e
changes=/proofgate/checkout
git init --quiet --initial-branch=main
git index-pack --stdin >/dev/null
echo "$1" >.git/shallow
echo "$1" >.git/refs/heads/main
git read-tree "$1"
if [ -s $changes/omitted ]; then git update-index --force-remove -z --stdin <$changes/omitted; fi
git checkout-index --all --force --index
if [ -s $changes/replaced ]; then
  cp -R --remove-destination $changes/files/. .
  git update-index --skip-worktree -z --stdin <$changes/replaced
fi
if [ -s $changes/executable ]; then
  xargs -0 chmod -f +x -- <$changes/executable || true
  git config core.fileMode false
fi
)";

// Package managers and git read settings from the home folder.
constexpr const char* k_removal_script = R"(set -e
xargs -0 rm -rf --
find "$HOME" -mindepth 1 -delete
)";

constexpr const char* k_graft_script = R"sh(set -e
GIT_DIR=$(mktemp -d)
export GIT_DIR GIT_WORK_TREE="$PWD"
git init --quiet
git index-pack --stdin >/dev/null
git read-tree "$1"
git checkout-index --force -z --stdin </proofgate/checkout/taken
if [ -d /proofgate/checkout/files ]; then cp -R --remove-destination /proofgate/checkout/files/. .; fi
rm -rf "$GIT_DIR"
)sh";

std::string path_list(const std::set<std::string>& paths) {
  std::string list;
  for (const std::string& path : paths) list.append(path).push_back('\0');
  return list;
}

base::Fd pack_of(const source::Tree& tree) {
  base::Fd pack = base::Fd::in_memory("");
  tree.write_pack(pack.get());
  return pack;
}

void run_checkout_script(const char* script, const std::string& commit, const base::Fd& input,
                         sandbox::Sandbox& sandbox, const base::Deadline& deadline) {
  lseek(input.get(), 0, SEEK_SET);
  const auto result = run_captured(
      sandbox, {.arguments = {"/bin/sh", "-c", script, "checkout", commit}, .input_descriptor = input.get()}, deadline);
  if (result.exit_code != 0) {
    throw evidence::Inconclusive(evidence::Reason::runner_failure, "The commit cannot be checked out: {}",
                                 result.output);
  }
}

}  // namespace

void add_checkout_files(const ecosystems::CheckoutChanges& changes, sandbox::Layout& layout) {
  const auto list = [&](const char* name, const std::string& path) {
    layout.files[fmt::format("/proofgate/checkout/{}", name)].append(path).push_back('\0');
  };
  for (const std::string& path : changes.omitted) list("omitted", path);
  for (const std::string& path : changes.made_executable) list("executable", path);
  for (const auto& [path, content] : changes.replaced) {
    list("replaced", path);
    layout.files["/proofgate/checkout/files/" + path] = content;
  }
}

void check_out(const source::Tree& tree, sandbox::Sandbox& sandbox, const base::Deadline& deadline) {
  run_checkout_script(k_checkout_script, tree.commit(), pack_of(tree), sandbox, deadline);
}

void add_graft_files(const ecosystems::TestGraft& graft, ecosystems::CheckoutChanges& changes,
                     sandbox::Layout& layout) {
  layout.files["/proofgate/checkout/taken"] = path_list(graft.taken);
  std::erase_if(changes.replaced, [&](const auto& file) { return graft.removed.contains(file.first); });
  changes.replaced.insert(graft.manifests.begin(), graft.manifests.end());
}

void graft_tests(const source::Tree& other, const std::set<std::string>& unwanted, sandbox::Sandbox& sandbox,
                 const base::Deadline& deadline) {
  run_checkout_script(k_removal_script, "", base::Fd::in_memory(path_list(unwanted)), sandbox, deadline);
  run_checkout_script(k_graft_script, other.commit(), pack_of(other), sandbox, deadline);
}

}  // namespace proofgate::runner
