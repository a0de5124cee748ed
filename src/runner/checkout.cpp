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

}  // namespace

void add_checkout_files(const CheckoutChanges& changes, sandbox::Layout& layout) {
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
  const base::Fd pack = base::Fd::in_memory("");
  tree.write_pack(pack.get());
  lseek(pack.get(), 0, SEEK_SET);
  const auto result = run_captured(
      sandbox,
      {.arguments = {"/bin/sh", "-c", k_checkout_script, "checkout", tree.commit()}, .input_descriptor = pack.get()},
      deadline);
  if (result.exit_code != 0) {
    throw evidence::Inconclusive(evidence::Reason::runner_failure, "The commit cannot be checked out: {}",
                                 result.output);
  }
}

}  // namespace proofgate::runner
