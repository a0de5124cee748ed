#include "supply/tool.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "supply/cache_health.hpp"

namespace proofgate::supply {
namespace {

using evidence::Inconclusive;
using evidence::Reason;

struct Wanted {
  decltype(ToolPin::fits) fits;
  decltype(ToolPin::is_better) is_better;
};

constexpr std::string_view k_toolchains = "toolchains";

std::string entry_name_start(const ToolKind& kind) { return base::ascii_lower(kind.name) + "-"; }

// Asked in the sandbox, where a tool that needs libraries from outside its prefix and /usr does not start.
sandbox::Captured version_in_sandbox(const Tool& tool, const Context& context) {
  sandbox::Layout layout{.secrets = context.secrets};
  tool.add_to(layout);
  sandbox::Job job{tool.kind->version_command};
  job.arguments.front() = fmt::format("{}/{}", tool.kind->folder, job.arguments.front());
  sandbox::Sandbox sandbox(layout, {});
  return run_captured(sandbox, job, context.deadline);
}

std::optional<Tool> installed_at(const ToolKind& kind, const fs::path& prefix, const Context& context) {
  const fs::path program = prefix / kind.version_command.front();
  if (std::error_code absent; !is_regular_file(program, absent)) return std::nullopt;
  Tool tool{.kind = &kind, .prefix = prefix};
  tool.identity = context.cache.remember_of_file("identity", program, [&] {
    const auto [exit_code, output] = version_in_sandbox(tool, context);
    if (exit_code != 0) return std::string("does not start");
    return fmt::format("{} {}", output,
                       base::to_hex(base::hash_file(program, base::HashAlgorithm::sha256, context.deadline)));
  });
  const auto version = ToolVersion::find_in(tool.identity);
  if (!version) return std::nullopt;
  tool.version = *version;
  return tool;
}

Tool tool_in(const ToolKind& kind, const ToolVersion& version, base::Cache::Entry entry) {
  return {&kind, version, entry.path / "prefix", base::read_file(entry.path / "identity"),
          std::make_shared<base::Cache::Entry>(std::move(entry))};
}

// Stops at the first that `take` returns true for, so that a run looks at no more toolchains than it must.
void visit_present(const ToolKind& kind, const Wanted& wanted, const Context& context,
                   const std::function<bool(Tool)>& take) {
  std::set<fs::path> seen;
  for (const fs::path& prefix : kind.installed(context)) {
    auto tool = seen.insert(prefix).second ? installed_at(kind, prefix, context) : std::nullopt;
    if (tool && wanted.fits(tool->version) && take(std::move(*tool))) return;
  }
  std::map<ToolVersion, std::string, decltype(wanted.is_better)> downloaded(wanted.is_better);
  for (const fs::path& entry : base::list_folder(context.cache.root() / k_toolchains)) {
    const std::string name = entry.filename();
    const auto version = ToolVersion::find_in(name);
    if (version && name == entry_name_start(kind) + version->text() && wanted.fits(*version))
      downloaded[*version] = name;
  }
  for (const auto& [version, name] : downloaded) {
    if (auto entry = context.cache.find(k_toolchains, name); entry && take(tool_in(kind, version, std::move(*entry))))
      return;
  }
}

std::optional<Tool> first_present(const ToolKind& kind, const Wanted& wanted, const Context& context) {
  std::optional<Tool> found;
  visit_present(kind, wanted, context, [&](Tool tool) {
    found = std::move(tool);
    return true;
  });
  return found;
}

Tool download_tool(const ToolKind& kind, ToolSource& source, const ToolVersion& version, const Context& context) {
  const auto install = [&](const fs::path& folder) {
    context.note(fmt::format("Downloading {} {} from {}", kind.name, version.text(), source.name()));
    base::write_file(folder / "identity", source.install(version.text(), folder / "prefix"));
    const Tool tool{&kind, version, folder / "prefix", "", std::make_shared<base::Cache::Entry>()};
    const auto [exit_code, output] = version_in_sandbox(tool, context);
    if (exit_code == 0 && ToolVersion::find_in(output).value_or(ToolVersion{}).starts_with(version)) return;
    throw Inconclusive(Reason::runtime_unavailable, "{} does not run on this machine: {}", tool.describe(), output);
  };
  return tool_in(kind, version,
                 context.cache.find_or_make(k_toolchains, entry_name_start(kind) + version.text(), install));
}

std::optional<ToolVersion> best_release(const ToolKind& kind, ToolSource& source, const Wanted& wanted,
                                        const Context& context) {
  const std::string listing =
      context.cache.remember(fmt::format("{} releases at {}", kind.name, source.name()), std::chrono::hours(24), [&] {
        context.note(fmt::format("Asking {} for {}'s releases", source.name(), kind.name));
        return source.list_releases();
      });
  std::optional<ToolVersion> best;
  for (const std::string_view line : base::lines(listing)) {
    const auto version = ToolVersion::find_in(line);
    if (version && wanted.fits(*version) && (!best || wanted.is_better(*version, *best))) best = version;
  }
  return best;
}

std::optional<Tool> first_download(const ToolKind& kind, const Wanted& wanted, const Context& context,
                                   std::set<std::string>& problems) {
  for (const auto& source : kind.sources(context)) {
    if (!source) continue;
    try {
      if (const auto version = best_release(kind, *source, wanted, context))
        return download_tool(kind, *source, *version, context);
      problems.insert(source->name() + " has no such release.");
    } catch (const Inconclusive& failure) {
      if (failure.reason() != Reason::runtime_unavailable) throw;
      problems.insert(failure.what());
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<ToolVersion> ToolVersion::find_in(std::string_view text) {
  static const RE2 dotted(R"((\d{1,9}(?:\.\d{1,9})+)([.-]?[[:alpha:]])?)", RE2::Latin1);
  std::string numbers;
  std::string suffix;
  if (!RE2::PartialMatch(text, dotted, &numbers, &suffix) || !suffix.empty()) return std::nullopt;
  ToolVersion version;
  for (const std::string_view number : base::split(numbers, '.'))
    version.numbers.push_back(base::parse_number<int>(number).value_or(0));
  return version;
}

bool ToolVersion::starts_with(const ToolVersion& prefix) const {
  return std::ranges::mismatch(prefix.numbers, numbers).in1 == prefix.numbers.end();
}

std::string ToolVersion::text() const { return fmt::format("{}", fmt::join(numbers, ".")); }

std::string Tool::describe() const { return fmt::format("{} {}", kind->name, version.text()); }

void Tool::add_to(sandbox::Layout& layout) const {
  if (downloaded) {
    layout.mounts[kind->folder] = prefix;
  } else if (base::lies_within(prefix, "/usr")) {
    // Jobs see that anyway, and a second mount would show the secrets that are covered there.
    layout.links[kind->folder] = prefix;
  } else {
    for (const std::string& part : kind->parts) {
      if (exists(prefix / part)) layout.mounts[fmt::format("{}/{}", kind->folder, part)] = prefix / part;
    }
    if (kind->knows_its_prefix && !base::lies_within(prefix, sandbox::k_work_folder))
      layout.links[prefix] = kind->folder;
  }
}

void Tool::require_whole(const base::Cache& cache) const {
  if (downloaded) supply::require_whole(*downloaded, cache);
}

std::vector<Tool> present_tools(const ToolKind& kind, const Context& context) {
  std::vector<Tool> tools;
  visit_present(kind, {ToolPin{}.fits, std::greater{}}, context, [&](Tool tool) {
    tools.push_back(std::move(tool));
    return false;
  });
  return tools;
}

Tool provide_tool(const ToolKind& kind, const ToolPin& pin, const Context& context) {
  std::set<std::string> problems;
  for (const Wanted& wanted : {Wanted{pin.fits, pin.is_better}, Wanted{pin.will_do, pin.is_better}}) {
    if (auto tool = first_present(kind, wanted, context)) return std::move(*tool);
    if (auto tool = first_download(kind, wanted, context, problems)) return std::move(*tool);
  }
  throw Inconclusive(Reason::runtime_unavailable, "No {} for this commit ({}) can be had. {} {}", kind.name, pin.origin,
                     fmt::join(problems, " "), kind.remedy);
}

std::vector<fs::path> prefixes_in_path(std::string_view program) {
  std::vector<fs::path> prefixes;
  const std::string search_path = base::variable("PATH").value_or("");
  for (const std::string_view folder : base::split(search_path, ':')) {
    const auto found = base::find_program(program, folder);
    if (!found) continue;
    if (fs::path prefix = canonical(*found).parent_path().parent_path(); !base::contains(prefixes, prefix))
      prefixes.push_back(std::move(prefix));
  }
  return prefixes;
}

}  // namespace proofgate::supply
