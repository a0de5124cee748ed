#include "supply/layer.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/hash.hpp"
#include "evidence/reason.hpp"
#include "sandbox/identity.hpp"
#include "supply/gateway/gateway.hpp"

namespace proofgate::supply {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr const char* k_record_file = "layer.json";
constexpr std::uint64_t k_max_output_file_bytes = 64 * base::k_mib;

fs::path relative_to_files(const std::string& path) {
  const fs::path normal = fs::path(path).lexically_normal();
  if (!base::lies_within(normal.parent_path(), sandbox::k_work_folder) &&
      !base::lies_within(normal.parent_path(), sandbox::k_layer_folder)) {
    throw Inconclusive(Reason::install_failed, "{} lies outside the repository; keep what a manifest names inside.",
                       path);
  }
  return normal.relative_path();
}

}  // namespace

void Layer::put_under(sandbox::Layout& layout, const Context& context) const {
  layout.work = sandbox::WorkFolder::overlay;
  layout.work_source = files();
  layout.changes = std::make_shared<base::Cache::Draft>(context.cache);
  layout.secrets = context.secrets;
}

LayerDraft::LayerDraft(fs::path files, const Context& context)
    : files_(std::move(files)), context_(context), kept_(context.cache) {
  for (const char* folder : {"work", "layer"}) {
    create_directories(files_ / folder);
    sandbox::give_to_job(files_ / folder);
  }
  create_directory(kept_.path() / "offered");
  permissions(kept_.path() / "offered", fs::perms{0755});
}

int LayerDraft::open_inside(const std::string& path, int flags) const {
  const open_how how{.flags = static_cast<unsigned>(flags | O_CLOEXEC | O_NONBLOCK),
                     .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
  return static_cast<int>(
      syscall(SYS_openat2, base::Fd::open(files_, O_PATH).get(), relative_to_files(path).c_str(), &how, sizeof how));
}

void LayerDraft::write(const std::string& path, std::string_view content) {
  const fs::path inside = relative_to_files(path);
  // No job runs now, so what is looked at stays as it is.
  fs::path place = files_;
  for (const fs::path& name : inside.parent_path()) {
    place /= name;
    if (is_directory(symlink_status(place))) continue;
    fs::remove(place);
    create_directory(place);
    sandbox::give_to_job(place);
  }
  place /= inside.filename();
  base::remove_tree(place);
  base::write_file(place, content, content.starts_with("#!") ? 0755 : 0644);
  sandbox::give_to_job(place);
}

std::optional<std::string> LayerDraft::read(const std::string& path) const {
  const int descriptor = open_inside(path, O_RDONLY);
  if (descriptor < 0) return std::nullopt;
  const base::Fd file(descriptor, path);
  if (!is_regular_file(file.path())) return std::nullopt;
  return base::read_all(file.get(), k_max_output_file_bytes, path);
}

fs::path LayerDraft::offer(const std::string& download, const std::string& name) {
  fs::path offered = kept_.path() / "offered" / fs::path(name).filename();
  if (!exists(offered)) create_hard_link(origins_.at(download).second, offered);
  permissions(offered, fs::perms{0644});
  return offered;
}

sandbox::Layout LayerDraft::full_layout() const {
  sandbox::Layout full = layout;
  full.mounts[k_downloads_folder] = kept_.path() / "offered";
  full.work = sandbox::WorkFolder::shared;
  full.work_source = files_ / "work";
  full.layer_source = files_ / "layer";
  full.secrets = context_.secrets;
  return full;
}

sandbox::Captured LayerDraft::fetch(const sandbox::Job& job, const Registries& registries) {
  sandbox::Layout full = full_layout();
  full.has_gateway = true;
  sandbox::Sandbox sandbox(full, context_.limits);
  const Gateway gateway(sandbox.gateway_socket(), registries, kept_.path(), context_);
  sandbox::Captured result = run_captured(sandbox, job, context_.deadline, [&] { gateway.check(); });
  for (const auto& [name, artifact] : gateway.artifacts()) {
    downloads_[name] = artifact.sha256_hex;
    origins_[name] = {artifact.url, artifact.file};
  }
  registry_problem_ = gateway.problem();
  return result;
}

sandbox::Captured LayerDraft::run(const sandbox::Job& job) {
  registry_problem_.clear();
  sandbox::Sandbox sandbox(full_layout(), context_.limits);
  return run_captured(sandbox, job, context_.deadline);
}

void LayerDraft::require_success(const sandbox::Captured& result, std::string_view attempt) const {
  if (result.exit_code == 0) return;
  context_.note(result.output);
  if (!registry_problem_.empty()) {
    throw Inconclusive(Reason::registry_failure,
                       "{}: the registry did not serve {}. Check that the tool reaches it on this machine, outside the "
                       "project: only this machine's configuration can name a registry.",
                       attempt, registry_problem_);
  }
  // One of them may be a sign-in page, or have been replaced since.
  const ContentStore store(context_.cache);
  for (const auto& [name, origin] : origins_) store.forget(origin.first);
  throw Inconclusive(Reason::install_failed, "{} (exit code {}); the log has its words.", attempt, result.exit_code);
}

Layer provide_layer(const Json& inputs, const Context& context, const std::function<void(LayerDraft&)>& make) {
  const Json key{{"inputs", inputs}, {"owner", sandbox::job_identity().user}};
  Layer layer;
  // CBOR, since a manifest need not be UTF-8 and no byte of it may be lost.
  std::string key_bytes;
  Json::to_cbor(key, key_bytes);
  layer.entry = context.cache.find_or_make("layers", base::sha256_hex(key_bytes), [&](const fs::path& folder) {
    layer.was_cached = false;
    LayerDraft draft(folder / "files", context);
    make(draft);
    base::write_file(folder / k_record_file,
                     base::dump_json({{"downloads", draft.downloads()}, {"notes", draft.notes}}));
  });
  Json record = Json::parse(base::read_file(layer.entry.path / k_record_file, base::k_gib));
  layer.downloads = record.at("downloads").get<Downloads>();
  layer.notes = std::move(record.at("notes"));
  return layer;
}

}  // namespace proofgate::supply
