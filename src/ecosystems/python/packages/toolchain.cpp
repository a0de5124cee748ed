#include "ecosystems/python/packages/toolchain.hpp"

#include <fmt/ranges.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "ecosystems/python/skill.hpp"
#include "evidence/reason.hpp"

namespace proofgate::embedded {
extern const std::string_view proofgate_backend, proofgate_pytest, proofgate_reports, proofgate_source;
}

namespace proofgate::ecosystems::python {
namespace {

using supply::ToolVersion;
using ToolSources = std::vector<std::unique_ptr<supply::ToolSource>>;

constexpr const char* k_python_folder = "/proofgate/python";
constexpr const char* k_uv_folder = "/proofgate/uv";

std::string run_installer(std::vector<std::string> arguments, const supply::Context& context) {
  auto result = base::run_process({.arguments = arguments, .file_mask = 022}, context.deadline);
  if (!result.ok()) {
    throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} failed: {}",
                                 fs::path(arguments.front()).filename().string(), result.complaint());
  }
  return std::move(result.output);
}

std::string hash_of_program(const fs::path& file, const supply::Context& context) {
  return base::to_hex(base::hash_file(file, base::HashAlgorithm::sha256, context.deadline));
}

ToolVersion uv_version(const char* which) {
  return ToolVersion::find_in(skill().json.at("uv").at(which).get<std::string>()).value();
}

// pip knows the operator's index, and checks a wheel against the hash that the index lists.
class UvWheelSource final : public supply::ToolSource {
 public:
  UvWheelSource(fs::path pip, const supply::Context& context) : pip_(std::move(pip)), context_(context) {}

  std::string name() const override { return "the package index"; }
  std::string list_releases() override { return uv_version("fetched").text(); }

  std::string install(const std::string& version, const fs::path& prefix) override {
    run_installer({pip_, "install", "--quiet", "--no-input", "--no-cache-dir", "--no-compile", "--no-deps", "--no-user",
                   "--only-binary=:all:", "--disable-pip-version-check", "--target", prefix, "uv==" + version},
                  context_);
    return hash_of_program(prefix / "bin/uv", context_);
  }

 private:
  fs::path pip_;
  const supply::Context& context_;
};

const supply::ToolKind& uv_kind() {
  static const supply::ToolKind kind{.name = "uv",
                                     .folder = k_uv_folder,
                                     .version_command = {"bin/uv", "--version"},
                                     .parts = {"bin/uv"},
                                     .installed = [](const supply::Context&) { return supply::prefixes_in_path("uv"); },
                                     .sources =
                                         [](const supply::Context& context) {
                                           ToolSources sources;
                                           if (const auto pip = find_pip())
                                             sources.push_back(std::make_unique<UvWheelSource>(*pip, context));
                                           sources.push_back(supply::conda_source("uv", k_uv_folder, context));
                                           return sources;
                                         },
                                     .remedy = "Install uv, pip or micromamba, so that it is in PATH."};
  return kind;
}

bool is_recent_uv(const ToolVersion& version) { return version >= uv_version("oldest"); }

supply::Tool provide_uv(const supply::Context& context) {
  return supply::provide_tool(uv_kind(), {uv_version("oldest").text() + " or newer", is_recent_uv}, context);
}

// uv carries the address and the checksum of each build.
class UvPythonSource final : public supply::ToolSource {
 public:
  explicit UvPythonSource(const supply::Context& context) : context_(context) {}

  std::string name() const override { return "uv"; }

  std::string list_releases() override {
    std::string releases;
    for (const Json& build :
         base::json_or_null(run({"list", "cpython", "--only-downloads", "--all-versions", "--output-format=json"})))
      releases += base::string_member(build, "version").value_or("") + "\n";
    return releases;
  }

  std::string install(const std::string& version, const fs::path& prefix) override {
    const base::Cache::Draft draft(context_.cache);
    run({"install", "--no-bin", "--install-dir", draft.path(), "cpython-" + version});
    for (const fs::path& build : base::list_folder(draft.path())) {
      if (build.filename().native().starts_with("cpython-" + version + "-")) rename(build, prefix);
    }
    // It comes without bytecode, and runs cannot keep theirs.
    run_installer(
        {prefix / "bin/python3", "-I", "-S", "-m", "compileall", "-qq", "-j0", "-x", "/tests?/", prefix / "lib"},
        context_);
    return fmt::format("{} {}", version, hash_of_program(prefix / "bin/python3", context_));
  }

 private:
  std::string run(std::vector<std::string> arguments) const {
    const supply::Tool uv = provide_uv(context_);
    arguments.insert(arguments.begin(), {uv.prefix / "bin/uv", "--no-cache", "python"});
    return run_installer(std::move(arguments), context_);
  }

  const supply::Context& context_;
};

std::vector<fs::path> newest_first(const fs::path& folder) {
  std::vector<fs::path> prefixes = base::list_folder(folder);
  std::erase_if(prefixes, [](const fs::path& prefix) {
    static const RE2 cpython(R"((?:cpython-)?3\.\d+\.\d+(?:-linux-.*)?)");
    return !RE2::FullMatch(prefix.filename().native(), cpython);
  });
  std::ranges::sort(prefixes, std::greater(), [](const fs::path& prefix) {
    return ToolVersion::find_in(base::cut(prefix.filename().native(), "-linux").first);
  });
  return prefixes;
}

std::vector<fs::path> installed_pythons(const supply::Context& /*context*/) {
  const fs::path home = base::variable("HOME").value_or("/");
  const fs::path pyenv = base::variable("PYENV_ROOT").value_or(home / ".pyenv");
  const fs::path data = base::variable("XDG_DATA_HOME").value_or(home / ".local/share");
  std::vector<fs::path> prefixes = supply::prefixes_in_path("python3");
  // That is where its shims lie.
  const std::string chosen =
      base::variable("PYENV_VERSION").value_or(base::read_file_if_present(pyenv / "version").value_or(""));
  if (const auto names = base::lines(chosen); !names.empty())
    std::ranges::replace(prefixes, pyenv, pyenv / "versions" / names.front());
  for (const fs::path& folder :
       {pyenv / "versions", fs::path(base::variable("UV_PYTHON_INSTALL_DIR").value_or(data / "uv/python"))})
    std::ranges::move(newest_first(folder), std::back_inserter(prefixes));
  return prefixes;
}

const supply::ToolKind& python_kind() {
  static const supply::ToolKind kind{
      .name = "Python",
      .folder = k_python_folder,
      .version_command = {"bin/python3", "--version"},
      .parts = {"bin/python3", "lib", "include"},
      .knows_its_prefix = true,
      .installed = installed_pythons,
      .sources =
          [](const supply::Context& context) {
            ToolSources sources;
            sources.push_back(supply::conda_source("python", k_python_folder, context));
            sources.push_back(std::make_unique<UvPythonSource>(context));
            return sources;
          },
      .remedy = "Install it with pyenv, uv or the system's packages, or put micromamba in PATH."};
  return kind;
}

const supply::ToolKind& system_python_kind() {
  static const supply::ToolKind kind = [] {
    supply::ToolKind system = python_kind();
    system.installed = [](const supply::Context& context) {
      std::vector<fs::path> prefixes = installed_pythons(context);
      prefixes.insert(prefixes.begin(), {"/usr/local", "/usr"});
      return prefixes;
    };
    return system;
  }();
  return kind;
}

bool is_the_systems(const supply::Tool& tool) { return !tool.downloaded && base::lies_within(tool.prefix, "/usr"); }

}  // namespace

std::optional<fs::path> find_pip() {
  const auto pip = base::find_program("pip3");
  return pip ? pip : base::find_program("pip");
}

Toolchain::Toolchain(const ToolchainRequest& request, const supply::Context& context)
    : context_(context),
      python_(
          supply::provide_tool(request.prefers_system ? system_python_kind() : python_kind(), request.python, context)),
      uv_(request.needs_uv ? std::optional(provide_uv(context)) : std::nullopt),
      shares_system_packages_(request.prefers_system && is_the_systems(python_)) {}

std::string Toolchain::python_program() const {
  return (is_the_systems(python_) ? python_.prefix : fs::path(k_python_folder)) / "bin/python3";
}

std::string Toolchain::search_path(std::string_view environment_folder) {
  return fmt::format("{}/bin:{}/bin:{}", environment_folder, k_uv_folder, sandbox::k_system_path);
}

std::string Toolchain::identity() const { return fmt::format("{} {}", python_.identity, uv_ ? uv_->identity : ""); }

std::string Toolchain::describe() const { return python_.describe() + (uv_ ? ", " + uv_->describe() : ""); }

void Toolchain::add_to(sandbox::Layout& layout) const {
  python_.add_to(layout);
  if (uv_) uv_->add_to(layout);
  // The packages that the operator installed there are their own.
  const std::string packages = fmt::format("lib/python3.{}/site-packages", python_.version.numbers.at(1));
  if (!python_.downloaded && !is_the_systems(python_) && exists(python_.prefix / packages))
    layout.mounts[fmt::format("{}/{}", k_python_folder, packages)] = context_.cache.folder("nothing");
  for (const auto& [name, content] : {std::pair{"backend", embedded::proofgate_backend},
                                      {"pytest", embedded::proofgate_pytest},
                                      {"reports", embedded::proofgate_reports},
                                      {"source", embedded::proofgate_source}})
    layout.files[fmt::format("{}/proofgate_{}.py", k_scripts_folder, name)] = content;
}

void Toolchain::require_whole() const {
  python_.require_whole(context_.cache);
  if (uv_) uv_->require_whole(context_.cache);
}

std::vector<Diagnosis> diagnose_toolchains(const supply::Context& context) {
  const auto versions_of = [&](const supply::ToolKind& kind, const ToolVersion& oldest) {
    std::set<ToolVersion> versions;
    for (const supply::Tool& tool : supply::present_tools(kind, context)) {
      if (tool.version >= oldest) versions.insert(tool.version);
    }
    std::vector<std::string> texts;
    std::ranges::transform(versions, std::back_inserter(texts), &ToolVersion::text);
    return fmt::format("{}", fmt::join(texts, ", "));
  };
  const std::string pythons = versions_of(python_kind(), {{3, 8}});
  const std::string uvs = versions_of(uv_kind(), uv_version("oldest"));
  const bool has_conda = supply::conda_source("uv", k_uv_folder, context) != nullptr;
  const Diagnosis python{"python", Health::ok,
                         fmt::format("{} installed; others come from {}", pythons.empty() ? "none" : pythons,
                                     has_conda ? "conda-forge" : "uv")};
  if (!uvs.empty()) return {python, {"uv", Health::ok, uvs + " installed"}};
  if (find_pip() || has_conda) return {python, {"uv", Health::ok, "fetched when a Python project first needs it"}};
  return {python,
          {"uv", Health::warning, "Python dependencies cannot be installed", "sudo apt-get install python3-pip"}};
}

}  // namespace proofgate::ecosystems::python
