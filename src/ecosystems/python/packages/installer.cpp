#include "ecosystems/python/packages/installer.hpp"

#include <fmt/chrono.h>

#include "base/text.hpp"
#include "ecosystems/python/manifests/requirements_file.hpp"
#include "ecosystems/python/packages/backend.hpp"
#include "ecosystems/python/skill.hpp"
#include "evidence/reason.hpp"

namespace proofgate::embedded {
extern const std::string_view proofgate_environment;
}

namespace proofgate::ecosystems::python {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

constexpr const char* k_built_folder = "/proofgate/built";
constexpr std::size_t k_max_built_wheels = 100;

// Of a wheel, a source archive or a .dist-info folder.
std::string package_of_file(std::string_view file) {
  static const RE2 archive(R"((.+)-v?\d.*)");
  std::string name(base::cut(file, "-").first);
  if (!file.ends_with(".whl") && !file.ends_with(".dist-info")) RE2::FullMatch(file, archive, &name);
  return normalized_name(name);
}

std::string hashed_lines(const Requirements& pins, const std::function<bool(const std::string&)>& keeps_hashes) {
  static const RE2 hex("[0-9a-f]{64}");
  std::set<std::string> lines;
  for (const Requirement& pin : pins) {
    std::string line = pin.line();
    for (const std::string& hash : pin.hashes) {
      if (keeps_hashes(pin.name) && RE2::FullMatch(hash, hex)) line += " --hash=sha256:" + hash;
    }
    lines.insert(line + "\n");
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

void require_pinned_hashes(const Requirements& pins, const supply::Downloads& downloads) {
  std::map<std::string, std::set<std::string>> hashes;
  for (const Requirement& pin : pins) hashes[pin.name].insert(pin.hashes.begin(), pin.hashes.end());
  for (const auto& [download, hash] : downloads) {
    const std::string_view file = base::cut(source::file_name_of(download), "#").first;
    const auto& pinned = hashes[package_of_file(file)];
    if (file.ends_with(".metadata") || pinned.empty() || pinned.contains(hash)) continue;
    throw Inconclusive(
        Reason::damaged_lockfile,
        "The index's {} is not a file that the repository pins: its SHA-256 is {}. Check which of the two "
        "is right, and lock again if it is the index.",
        file, hash);
  }
}

}  // namespace

std::map<std::string, std::string> VirtualEnvironment::packages() const {
  return layer.notes.at("packages").get<std::map<std::string, std::string>>();
}

supply::Downloads VirtualEnvironment::downloads() const {
  auto all = layer.notes.value("buildDownloads", supply::Downloads());
  all.insert(layer.downloads.begin(), layer.downloads.end());
  return all;
}

std::string VirtualEnvironment::mount(const std::string& name, sandbox::Layout& layout) const {
  const std::string folder = "/proofgate/environments/" + name;
  layout.mounts[folder] = layer.files() / "layer";
  return folder + "/venv";
}

Installer::Installer(const Toolchain& toolchain, const supply::Context& context, std::chrono::sys_days commit_day,
                     std::string build_period)
    : toolchain_(toolchain), context_(context), commit_day_(commit_day), build_period_(std::move(build_period)) {}

supply::Layer Installer::provide_layer(Json inputs, const std::function<void(supply::LayerDraft&)>& make) const {
  inputs["toolchain"] = {toolchain_.identity(), toolchain_.python_program(), skill().file.skill.hash};
  return supply::provide_layer(inputs, context_, [&](supply::LayerDraft& draft) {
    toolchain_.add_to(draft.layout);
    make(draft);
  });
}

sandbox::Job Installer::uv_job(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), toolchain_.uv().kind->folder + "/bin/uv");
  // The gateway answers only once it has the whole file.
  return {std::move(arguments),
          {{"UV_NO_CONFIG", "1"},
           {"UV_PYTHON", toolchain_.python_program()},
           {"UV_PYTHON_DOWNLOADS", "never"},
           {"UV_HTTP_TIMEOUT", "3600"},
           {"UV_NO_WRAP", "1"}}};
}

const IndexSettings& Installer::index_settings() {
  if (!index_settings_) index_settings_ = ask_for_index_settings(toolchain_, context_.deadline);
  return *index_settings_;
}

sandbox::Captured Installer::fetch_wheels(supply::LayerDraft& draft, Built& built,
                                          const std::function<sandbox::Job()>& job) {
  for (;;) {
    sandbox::Job attempt = job();
    draft.layout.mounts.insert(shown_.begin(), shown_.end());
    attempt.environment["UV_DEFAULT_INDEX"] = supply::gateway_address(k_index_name);
    if (!built.wheels.empty()) attempt.environment["UV_FIND_LINKS"] = k_built_folder;
    const PackageIndex index(index_settings(), PackageIndex::Serves::wheels);
    sandbox::Captured result = draft.fetch(attempt, {&index});
    const std::size_t known = built.archives.size();
    for (const std::string& archive : index.refused_files()) {
      if (result.exit_code != 0 && known < k_max_built_wheels && built.archives.insert(archive).second)
        add_wheel_of(archive, draft, built);
    }
    if (built.archives.size() == known) return result;
  }
}

void Installer::add_wheel_of(const std::string& archive, supply::LayerDraft& draft, Built& built) {
  const std::string name = package_of_file(archive);
  if (!being_built_.insert(archive).second) {
    throw Inconclusive(Reason::install_failed,
                       "{} has no wheel, and building it needs itself; depend on a version with one.", archive);
  }
  const PackageIndex index(index_settings(), PackageIndex::Serves::anything);
  draft.require_success(
      draft.fetch({{toolchain_.python_program(), "-I", "-S", fmt::format("{}/proofgate_source.py", k_scripts_folder),
                    "download", fmt::format("{}/{}/", supply::gateway_address(k_index_name), name), archive}},
                  {&index}),
      archive + " could not be downloaded");
  const std::string download = fmt::format("{}/{}", k_index_name, archive);
  BuiltWheel wheel = build_wheel({name, draft.offer(download, archive), draft.downloads().at(download)}, *this);
  draft.layout.mounts[fmt::format("{}/{}", k_built_folder, wheel.file.filename().string())] = wheel.file;
  built.downloads.merge(wheel.downloads);
  built.wheels.emplace(name, std::move(wheel.layer));
  being_built_.erase(archive);
}

Requirements Installer::resolve(const Wanted& wanted) {
  if (wanted.requirements.empty()) return {};
  const std::map<std::string, std::string> files{
      {"requirements.in", requirement_lines(with_wheels(wanted.requirements))},
      {"constraints.in", requirement_lines(with_wheels(wanted.constraints))},
      {"overrides.in", requirement_lines(with_wheels(wanted.overrides))}};
  const supply::Layer layer = provide_layer({{"resolve", files}, {"period", wanted.period}}, [&](auto& draft) {
    for (const auto& [name, text] : files) draft.write("/work/" + name, text);
    sandbox::Job job =
        uv_job({"pip", "compile", "--quiet", "--no-cache", "--no-header", "--no-annotate", "requirements.in", "-c",
                "constraints.in", "--overrides", "overrides.in", "-o", "pins.txt"});
    job.environment["UV_EXCLUDE_NEWER"] =
        fmt::format("{:%FT%TZ}", std::chrono::sys_seconds(commit_day_ + std::chrono::days(1)));
    Built built;
    sandbox::Captured result = fetch_wheels(draft, built, [&] { return job; });
    if (result.output.contains("No solution found")) {
      context_.note("Nothing fits as of the commit's date, or the index gives no dates: resolving as of today");
      job.environment.erase("UV_EXCLUDE_NEWER");
      draft.notes["passedOverDate"] = true;
      result = fetch_wheels(draft, built, [&] { return job; });
    }
    if (result.output.contains("No solution found")) wanted.on_conflict(result.output);
    draft.require_success(result, "uv could not resolve the dependencies");
    draft.notes["pins"] = draft.read("/work/pins.txt").value_or("");
  });
  passed_over_date_ = layer.notes.contains("passedOverDate");
  return with_wheels(read_pins(layer.notes.at("pins").get<std::string>(), {"uv's resolution", ""}));
}

void Installer::fetch_into_environment(const Requirements& pins, supply::LayerDraft& draft) {
  Built built;
  // It installs nothing until it has every wheel, and so never starts a Python that a package's .pth file could reach.
  const sandbox::Captured result = fetch_wheels(draft, built, [&] {
    draft.write("/work/pins.txt",
                hashed_lines(pins, [&](const std::string& name) { return !built.wheels.contains(name); }));
    return uv_job({"pip", "install", "--quiet", "--no-deps", "--cache-dir=/layer/cache", "--python",
                   k_environment_folder, "-r", "pins.txt"});
  });
  try {
    draft.require_success(result, "uv could not install the dependencies");
  } catch (const Inconclusive&) {
    require_pinned_hashes(pins, draft.downloads());
    throw;
  }
  require_pinned_hashes(pins, draft.downloads());
  draft.notes["buildDownloads"] = built.downloads;
}

VirtualEnvironment Installer::install(const Requirements& pins) {
  const Json inputs{{"install", hashed_lines(pins, [](const std::string&) { return true; })},
                    {"sharesSystemPackages", toolchain_.shares_system_packages()},
                    {"script", embedded::proofgate_environment}};
  return {provide_layer(inputs, [&](supply::LayerDraft& draft) {
    const auto run_step = [&](const char* step, const std::string& argument) {
      draft.require_success(draft.run({{toolchain_.python_program(), "-I", "-S", "-c",
                                        std::string(embedded::proofgate_environment), step, argument}}),
                            "Python could not make a virtual environment");
    };
    run_step("create", toolchain_.shares_system_packages() ? "shared" : "alone");
    if (!pins.empty()) fetch_into_environment(pins, draft);
    run_step("finish", skill().json.at("notCompiled").get<std::string>());
    Json& packages = draft.notes["packages"] = Json::object();
    const std::string listing = draft.read("/layer/installed.txt").value_or("");
    for (const std::string_view folder : base::lines(listing))
      packages[package_of_file(folder)] = base::cut(base::cut(folder, "-").second, ".dist-info").first;
  })};
}

VirtualEnvironment Installer::install_for_build(const Requirements& requirements) {
  return install(resolve({.requirements = requirements, .period = build_period_}));
}

}  // namespace proofgate::ecosystems::python
