#include "base/json.hpp"
#include "base/process.hpp"
#include "evidence/reason.hpp"
#include "supply/tool.hpp"

namespace proofgate::supply {
namespace {

class CondaSource final : public ToolSource {
 public:
  CondaSource(fs::path program, std::string package, std::string folder, const Context& context)
      : program_(std::move(program)), package_(std::move(package)), folder_(std::move(folder)), context_(context) {}

  std::string name() const override { return "conda-forge"; }

  std::string list_releases() override {
    const Json found = Json::parse(run({"search", "--json", package_}), nullptr, false);
    // conda lists them by name, and micromamba under "result".
    const Json& builds =
        found.contains(package_) ? found[package_] : base::member(base::member(found, "result"), "pkgs");
    std::string releases;
    for (const Json& build : builds) releases += base::string_member(build, "version").value_or("") + "\n";
    return releases;
  }

  // Files there hold the path of the prefix, so a hash of them would differ between machines. The packages' do not.
  std::string install(const std::string& version, const fs::path& prefix) override {
    std::vector<std::string> create{"create", "--yes", "--quiet", "--prefix", prefix, package_ + "==" + version};
    if (program_.filename() == "micromamba") create.insert(create.end(), {"--relocate-prefix", folder_});
    run(create);
    std::string packages;
    for (const fs::path& record : base::list_folder(prefix / "conda-meta")) {
      if (record.extension() != ".json") continue;
      packages += fmt::format("{} {}\n", record.stem().string(),
                              base::string_member(base::parse_json(base::read_file(record)), "sha256").value_or(""));
    }
    return packages;
  }

 private:
  std::string run(const std::vector<std::string>& arguments) {
    // Its package cache is ours to remove, and shares no file with the user's environments.
    if (!downloads_) downloads_.emplace(context_.cache);
    base::Command command{.arguments = {program_}, .file_mask = 022};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    command.arguments.insert(command.arguments.end(), {"--override-channels", "--channel", "conda-forge"});
    command.environment["MAMBA_ROOT_PREFIX"] = downloads_->path();
    command.environment["CONDA_PKGS_DIRS"] = downloads_->path() / "pkgs";
    command.environment["CONDA_REGISTER_ENVS"] = command.environment["MAMBA_REGISTER_ENVS"] = "false";
    auto result = base::run_process(command, context_.deadline);
    if (!result.ok()) {
      throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} failed: {}", program_.filename().string(),
                                   result.complaint());
    }
    return std::move(result.output);
  }

  fs::path program_;
  std::string package_;
  std::string folder_;
  const Context& context_;
  std::optional<base::Cache::Draft> downloads_;
};

}  // namespace

std::unique_ptr<ToolSource> conda_source(std::string package, std::string folder, const Context& context) {
  auto program = base::find_program("micromamba");
  if (!program) program = base::find_program("conda");
  if (!program) return nullptr;
  return std::make_unique<CondaSource>(*program, std::move(package), std::move(folder), context);
}

}  // namespace proofgate::supply
