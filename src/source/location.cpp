#include "source/location.hpp"

#include <re2/re2.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "evidence/wire_types.hpp"
#include "source/address.hpp"
#include "source/paths.hpp"
#include "source/working_tree.hpp"

namespace proofgate::source {
namespace {

Location local_location(const fs::path& folder) {
  const bool is_git_folder = exists(folder / "HEAD") && exists(folder / "objects");
  const fs::path top = is_git_folder ? folder : repository_around(folder).value_or(folder);
  if (top == folder) return {.folder = folder};
  return {.folder = top, .project = folder.lexically_relative(top)};
}

Location folder_or_github(std::string_view text) {
  const fs::path folder = text.starts_with("file://") ? percent_decoded(text.substr(7)) : std::string(text);
  if (std::error_code absent; is_directory(folder, absent)) return local_location(canonical(folder));
  if (auto location = parse_github(base::trim(text))) return std::move(*location);
  throw base::UsageError(
      fmt::format("\"{}\" is neither a folder nor a GitHub repository. Give https://github.com/OWNER/NAME, or clone "
                  "the repository and give its folder.",
                  evidence::redact(base::head(text, 200))));
}

}  // namespace

std::optional<Location> parse_github(std::string_view text) {
  static const RE2 spelling(
      R"((?i:(?:(?:git\+)?(?:https?|ssh|git)://)?(?:git@|www\.)?github\.com[/:]|github:)?)"
      R"(([\w-]+)/([\w.-]+?)(?:\.git)?(?:/(tree|blob|blame|commits?|releases/tag|pull/\d+/commits)/([^?#]+?)|)"
      R"(/pull/(\d+)(?:/(?:files|changes|commits|checks)|\.diff|\.patch)?)?/*(?:[?#].*)?)");
  std::string owner;
  std::string name;
  std::string page;
  std::string ref;
  std::string pull;
  if (!RE2::FullMatch(text, spelling, &owner, &name, &page, &ref, &pull)) return std::nullopt;
  Location location{.github_url = fmt::format("https://github.com/{}/{}", owner, name)};
  if (!evidence::is_github_url(location.github_url)) return std::nullopt;
  ref = pull.empty() ? percent_decoded(ref) : fmt::format("refs/pull/{}/head", pull);
  if (ref.contains('/') && (page == "tree" || page == "blob" || page == "blame")) {
    location.link = ref;
  } else if (!ref.empty()) {
    location.ref = ref;
  }
  return location;
}

Location parse_location(std::string_view text, const std::optional<std::string>& project) {
  Location location = folder_or_github(text);
  location.may_log_in = true;
  if (!project) return location;
  location.project = read_folder((fs::path(location.project.value_or("")) / *project).string());
  if (location.project) return location;
  throw base::UsageError(fmt::format("\"{}\" is no folder of the repository. Give one from its top, such as backend.",
                                     base::head(*project, 200)));
}

}  // namespace proofgate::source
