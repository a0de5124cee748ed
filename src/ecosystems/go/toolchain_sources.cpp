#include "ecosystems/go/toolchain_sources.hpp"

#include <fmt/ranges.h>
#include <sys/utsname.h>

#include "base/json.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "ecosystems/go/proxy.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"
#include "supply/archive.hpp"

namespace proofgate::ecosystems::go {
namespace {

constexpr const char* k_toolchain_module = "golang.org/toolchain";

std::string go_architecture() {
  utsname system{};
  uname(&system);
  const std::string machine = static_cast<const char*>(system.machine);
  if (machine == "x86_64") return "amd64";
  return machine == "aarch64" ? "arm64" : machine;
}

[[noreturn]] void throw_source_failed(const supply::ToolSource& source, const std::string& why) {
  throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} gave no Go: {}.", source.name(),
                               supply::address_to_show(why));
}

class ToolchainModuleSource final : public supply::ToolSource {
 public:
  ToolchainModuleSource(fs::path program, const supply::Context& context)
      : program_(std::move(program)), context_(context), proxies_(Proxies::of_operator(program_, context)) {}

  std::string name() const override {
    return proxies_.addresses().empty() ? "GOPROXY" : supply::address_to_show(proxies_.addresses().front());
  }

  std::string list_releases() override {
    const RE2 release(R"(-go([\d.]+)\.linux-)" + go_architecture() + R"(\b)");
    const base::Cache::Draft draft(context_.cache);
    const std::string listing = run_go({"list", "-m", "-versions", k_toolchain_module}, draft.path());
    std::string releases;
    re2::StringPiece rest(listing);
    for (std::string version; RE2::FindAndConsume(&rest, release, &version);) releases += version + "\n";
    return releases;
  }

  std::string install(const std::string& version, const fs::path& prefix) override {
    const base::Cache::Draft draft(context_.cache);
    const std::string module = fmt::format("{}@v0.0.1-go{}.linux-{}", k_toolchain_module, version, go_architecture());
    const Json download = base::json_or_null(run_go({"mod", "download", "-json", module}, draft.path()));
    fs::rename(draft.path() / "pkg/mod" / module, prefix);
    // A module's archive can hold neither a mode nor an inner go.mod.
    std::vector<fs::path> renamed;
    for (const fs::path& file : fs::recursive_directory_iterator(prefix)) {
      if (file.filename() == "_go.mod") renamed.push_back(file);
      const bool is_program = base::lies_within(file, prefix / "bin") || base::lies_within(file, prefix / "pkg/tool");
      permissions(file, fs::perms{is_program || is_directory(file) ? 0755U : 0644U});
    }
    for (const fs::path& file : renamed) fs::rename(file, file.parent_path() / "go.mod");
    permissions(prefix, fs::perms{0755});
    return fmt::format("{} {}", module, base::string_member(download, "Sum").value_or(""));
  }

 private:
  std::string run_go(std::vector<std::string> arguments, const fs::path& home) const {
    if (proxies_.addresses().empty()) throw_source_failed(*this, "it names no proxy");
    arguments.insert(arguments.begin(), program_);
    base::Command command{std::move(arguments)};
    // An empty variable would leave the operator's saved setting in force.
    base::Environment own{{"GOPROXY", fmt::format("{}", fmt::join(proxies_.addresses(), ","))},
                          {"GOPATH", home},
                          {"GOMODCACHE", home / "pkg/mod"},
                          {"GOFLAGS", "-modcacherw"},
                          {"GOTOOLCHAIN", "local"},
                          {"GO111MODULE", "on"},
                          {"GOWORK", "off"},
                          {"GONOPROXY", "none"},
                          {"GONOSUMDB", "none"}};
    own.merge(command.environment);
    command.environment = std::move(own);
    base::Command ask = command;
    ask.arguments = {program_, "env", "GOSUMDB"};
    if (base::trim(base::run_process(ask, context_.deadline).output) == "off")
      throw_source_failed(*this, "GOSUMDB is off, so its checksum cannot be verified");
    const base::ProcessResult result = base::run_process(command, context_.deadline);
    if (!result.ok())
      throw_source_failed(*this,
                          base::string_member(base::json_or_null(result.output), "Error").value_or(result.complaint()));
    return result.output;
  }

  fs::path program_;
  const supply::Context& context_;
  Proxies proxies_;
};

class OfficialGoSource final : public supply::ToolSource {
 public:
  explicit OfficialGoSource(const supply::Context& context) : context_(context) {
    if (!address_.ends_with('/')) address_ += '/';
  }

  std::string name() const override { return supply::address_to_show(address_); }

  std::string list_releases() override {
    std::string releases;
    for (const auto& [version, checksum] : checksums()) releases += version + "\n";
    return releases;
  }

  std::string install(const std::string& version, const fs::path& prefix) override {
    const std::string checksum = checksums()[version];
    const base::Cache::Draft draft(context_.cache);
    const std::string file = archive_name(version);
    supply::download_verified({.url = address_ + file, .follow_redirects = true}, checksum, draft.path() / file,
                              context_);
    supply::unpack_tool(draft.path() / file, prefix, context_.deadline);
    return fmt::format("{}  {}", checksum, file);
  }

 private:
  static std::string archive_name(const std::string& version) {
    return fmt::format("go{}.linux-{}.tar.gz", version, go_architecture());
  }

  // From each version that has an archive for this machine.
  std::map<std::string, std::string> checksums() const {
    const std::string listing =
        supply::download_text({.url = address_ + "?mode=json&include=all", .follow_redirects = true}, context_);
    std::map<std::string, std::string> found;
    for (const Json& release : base::json_or_null(listing)) {
      const std::string version(base::cut(base::string_member(release, "version").value_or(""), "go").second);
      for (const Json& file : base::member(release, "files")) {
        if (base::member(file, "filename") == archive_name(version))
          found[version] = base::string_member(file, "sha256").value_or("");
      }
    }
    if (found.empty()) throw_source_failed(*this, "it lists no release for this machine");
    return found;
  }

  const supply::Context& context_;
  std::string address_ = base::variable("GO_DOWNLOAD_MIRROR").value_or("https://go.dev/dl/");
};

}  // namespace

std::unique_ptr<supply::ToolSource> toolchain_module_source(const supply::Context& context) {
  const auto program = base::find_program("go");
  return program ? std::make_unique<ToolchainModuleSource>(*program, context) : nullptr;
}

std::unique_ptr<supply::ToolSource> official_go_source(const supply::Context& context) {
  return std::make_unique<OfficialGoSource>(context);
}

}  // namespace proofgate::ecosystems::go
