#include "base/json.hpp"
#include "base/process.hpp"
#include "ecosystems/javascript/runtime/node_source.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

class CondaNodeSource final : public NodeSource {
 public:
  CondaNodeSource(fs::path program, const supply::Context& context) : program_(std::move(program)), context_(context) {}

  std::string name() const override { return "conda-forge"; }

  std::string list_releases() override {
    const Json found = Json::parse(run({"search", "--json", "nodejs"}), nullptr, false);
    // conda lists them by name, and micromamba under "result".
    const Json& builds =
        found.contains("nodejs") ? found["nodejs"] : base::member(base::member(found, "result"), "pkgs");
    std::string releases;
    for (const Json& build : builds) releases += base::string_member(build, "version").value_or("") + "\n";
    return releases;
  }

  // Files there hold the path of the prefix, so a hash of them would differ between machines. The packages' do not.
  std::string install(const Version& version, const fs::path& prefix) override {
    run({"create", "--yes", "--quiet", "--prefix", prefix, "nodejs==" + version.text()});
    std::string packages;
    for (const fs::path& record : base::list_folder(prefix / "conda-meta")) {
      if (record.extension() != ".json") continue;
      packages += fmt::format("{} {}\n", record.stem().string(),
                              base::string_member(base::parse_json(base::read_file(record)), "sha256").value_or(""));
    }
    return packages;
  }

 private:
  std::string run(std::initializer_list<std::string> arguments) {
    // Its package cache is ours to remove, and shares no file with the user's environments.
    if (!downloads_) downloads_.emplace(context_.cache);
    base::Command command{.arguments = {program_}};
    command.arguments.insert(command.arguments.end(), arguments);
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
  const supply::Context& context_;
  std::optional<base::Cache::Draft> downloads_;
};

}  // namespace

std::unique_ptr<NodeSource> conda_node_source(const supply::Context& context) {
  for (const char* name : {"micromamba", "conda"}) {
    if (const auto program = base::find_program(name)) return std::make_unique<CondaNodeSource>(*program, context);
  }
  return nullptr;
}

}  // namespace proofgate::ecosystems::javascript
