#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"

// Yarn reads its lockfile itself. We take out the packages, and the addresses that would lead past the gateway.

namespace proofgate::ecosystems::javascript {
namespace {

// The last pattern of a line brings its colon along.
bool is_git_range(std::string range) {
  if (range.ends_with(':')) range.pop_back();
  return GitSpec::parse(range).has_value();
}

std::string redirected_resolution(const Package& package, std::string_view address) {
  const std::string_view sha1 = base::cut(address, "#").second;
  return fmt::format("  resolved \"{}{}{}{}\"\n", k_sandbox_registry, package.tarball_path(), sha1.empty() ? "" : "#",
                     sha1);
}

}  // namespace

// An entry's first line has its patterns, as in `"a@^1", "b@npm:a@^1.2":`, and indented lines follow.
Lockfile Lockfile::read_yarn(std::string_view text) {
  static const RE2 first_pattern(R"re(^"?(@?[^\s"#@][^"@]*)@([^",]*))re", RE2::Latin1);
  static const RE2 member(R"re(^  "?(version|resolved)"?:? +"?([^"\s]+))re", RE2::Latin1);
  static const RE2 dependency(R"re(^    "?([^"\s]+)"? +"?([^"\s]+))re", RE2::Latin1);
  Lockfile lockfile;
  lockfile.format_ = 1;
  Package package;
  std::string range;
  for (std::string_view line : base::split(base::without_bom(text), '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    std::string key;
    std::string value;
    if (RE2::PartialMatch(line, first_pattern, &package.name, &range)) {
      if (range.starts_with("npm:")) package.name = split_package_id(range.substr(4)).first;
      if (is_git_range(range)) {
        range = git_tarball_address(package.name);
        lockfile.redirected_ += fmt::format("\"{}@{}\":\n", package.name, range);
        continue;
      }
    } else if (RE2::PartialMatch(line, dependency, &key, &value) && GitSpec::parse(value)) {
      lockfile.redirected_ += fmt::format("    \"{}\" \"{}\"\n", key, git_tarball_address(key));
      continue;
    } else if (range == git_tarball_address(package.name) &&
               (line.starts_with("  uid ") || line.starts_with("  integrity "))) {
      continue;
    } else if (RE2::PartialMatch(line, member, &key, &value) && key == "version") {
      package.version = value;
    } else if (key == "resolved" && is_remote(value)) {
      if (range == git_tarball_address(package.name) && lockfile.add_if_from_git(package.name, value)) {
        lockfile.redirected_ += fmt::format("  resolved \"{}\"\n", range);
        continue;
      }
      if (is_remote(range) || !value.starts_with("http")) throw_outside_registry(package.name, value);
      lockfile.add_locked(package);
      lockfile.redirected_ += redirected_resolution(package, value);
      continue;
    }
    lockfile.redirected_.append(line).append("\n");
  }
  return lockfile;
}

bool is_berry_lockfile(std::string_view text) {
  static const RE2 metadata(R"((?m)^"?__metadata"?:)", RE2::Latin1);
  return RE2::PartialMatch(base::without_bom(text), metadata);
}

Lockfile Lockfile::read_berry(std::string_view text) {
  static const RE2 format(R"(__metadata"?:\s+version: (\d{1,4}))", RE2::Latin1);
  static const RE2 next_resolution(R"re(\n  resolution: "(@?[^"@]+)@([^"]*)")re", RE2::Latin1);
  // It is encoded once more in the resolution of a patch.
  static const RE2 own_address(R"(::__archiveUrl=[^"&\s]*|%3A%3A__archiveUrl=[^"#&\s]*)", RE2::Latin1);
  Lockfile lockfile;
  RE2::PartialMatch(text, format, &lockfile.format_);
  std::string& redirected = lockfile.redirected_ = base::without_bom(text);
  RE2::GlobalReplace(&redirected, own_address, "");
  std::string name;
  std::string reference;
  for (re2::StringPiece rest(redirected); RE2::FindAndConsume(&rest, next_resolution, &name, &reference);) {
    if (is_remote(reference)) throw_outside_registry(name, reference);
    if (reference.starts_with("npm:"))
      lockfile.add_locked({name, std::string(base::cut(reference.substr(4), "::").first)});
  }
  return lockfile;
}

}  // namespace proofgate::ecosystems::javascript
