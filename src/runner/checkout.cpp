#include "runner/checkout.hpp"

#include <unistd.h>

#include "evidence/reason.hpp"

namespace proofgate::embedded {
extern const std::string_view checkout_script;
extern const std::string_view graft_script;
}  // namespace proofgate::embedded

namespace proofgate::runner {
namespace {

// Package managers and git read settings from the home folder.
constexpr const char* k_removal_script = R"(set -e
xargs -0 rm -rf --
find "$HOME" -mindepth 1 -delete
)";

void run_checkout_job(sandbox::Job job, const base::Fd& input, sandbox::Sandbox& sandbox,
                      const base::Deadline& deadline) {
  lseek(input.get(), 0, SEEK_SET);
  job.input_descriptor = input.get();
  if (const auto result = run_captured(sandbox, job, deadline); result.exit_code != 0) {
    throw evidence::Inconclusive(evidence::Reason::runner_failure, "The commit cannot be checked out: {}",
                                 result.output);
  }
}

// The innermost first.
void run_for_each_part(std::string_view script, const source::Tree& tree, sandbox::Sandbox& sandbox,
                       const base::Deadline& deadline) {
  for (std::size_t at = tree.parts().size(); at-- > 0;) {
    const source::TreePart& part = tree.parts()[at];
    const base::Fd pack = base::Fd::in_memory("");
    tree.write_pack(pack.get(), at);
    run_checkout_job(
        {{"/bin/sh", "-c", std::string(script), "checkout", part.stored.commit, std::to_string(at), part.folder}}, pack,
        sandbox, deadline);
  }
}

void add_to_list(std::string_view list, std::string_view path, sandbox::Layout& layout) {
  layout.files[fmt::format("/proofgate/checkout/{}", list)].append(path).push_back('\0');
}

}  // namespace

void add_checkout_files(const ecosystems::CheckoutChanges& changes, const source::Tree& tree, sandbox::Layout& layout) {
  const auto list_for_its_part = [&](const char* name, const std::string& path) {
    const std::size_t part = tree.part_of(path);
    add_to_list(fmt::format("{}.{}", name, part), source::relative_to(path, tree.parts()[part].folder), layout);
  };
  for (const std::string& path : changes.omitted) list_for_its_part("omitted", path);
  for (const std::string& path : changes.made_executable) add_to_list("executable", path, layout);
  for (const auto& [path, content] : changes.replaced) {
    if (tree.contains(path)) list_for_its_part("replaced", path);
    layout.files["/proofgate/checkout/files/" + path] = content;
  }
}

void check_out(const source::Tree& tree, sandbox::Sandbox& sandbox, const base::Deadline& deadline) {
  run_for_each_part(embedded::checkout_script, tree, sandbox, deadline);
}

void add_graft_files(const ecosystems::TestGraft& graft, const source::Tree& other,
                     ecosystems::CheckoutChanges& changes, sandbox::Layout& layout) {
  for (const std::string& path : graft.taken) add_to_list(fmt::format("taken.{}", other.part_of(path)), path, layout);
  std::erase_if(changes.replaced, [&](const auto& file) { return graft.removed.contains(file.first); });
  changes.replaced.insert(graft.manifests.begin(), graft.manifests.end());
}

void graft_tests(const source::Tree& other, const std::set<std::string>& unwanted, sandbox::Sandbox& sandbox,
                 const base::Deadline& deadline) {
  std::string list;
  for (const std::string& path : unwanted) list.append(path).push_back('\0');
  run_checkout_job({{"/bin/sh", "-c", k_removal_script}}, base::Fd::in_memory(list), sandbox, deadline);
  run_for_each_part(embedded::graft_script, other, sandbox, deadline);
}

}  // namespace proofgate::runner
