#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"

// Bun reads its lockfile itself. We take out the packages, and the addresses that would lead past the gateway.

namespace proofgate::ecosystems::javascript {

// An entry is `"KEY": ["NAME@VERSION", "ADDRESS", ...]`. An empty address means the usual one.
Lockfile Lockfile::read_bun(std::string_view text) {
  if (text.starts_with("#!")) return read_binary_bun(text);
  static const RE2 format(R"re("lockfileVersion"\s*:\s*(\d{1,4}))re", RE2::Latin1);
  static const RE2 next_entry(R"re(:\s*\[\s*"(@?[^"@]+)@([^"]*)"\s*,\s*["{])re", RE2::Latin1);
  static const RE2 own_address(R"re((\[\s*"@?[^"@]+@\d[^"]*"\s*,\s*")https?:[^"]*)re", RE2::Latin1);
  Lockfile lockfile;
  RE2::PartialMatch(text, format, &lockfile.format_);
  lockfile.redirected_ = base::without_bom(text);
  RE2::GlobalReplace(&lockfile.redirected_, own_address, R"(\1)");
  Package package;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, next_entry, &package.name, &package.version);) {
    if (package.is_well_formed()) lockfile.add_locked(package);
    if (package.version.contains(':') && is_remote(package.version) &&
        !lockfile.add_if_from_git(package.name, package.version))
      throw_outside_registry(package.name, package.version);
  }
  for (const auto& [name, spec] : lockfile.git_specs_) {
    // An entry from git ends in the name of Bun's own copy, and perhaps its hash.
    const RE2 entry(
        fmt::format(R"re((?m)(\[\s*"{}@)(?:git|https?:|ssh:)[^"]*(",\s*\{{.*\}})[^\]}}]*\])re", RE2::QuoteMeta(name)),
        RE2::Latin1);
    const RE2 wanted(
        fmt::format(R"re(("{}"\s*:\s*")(?:(?:git[^"/]*|https?|ssh):[^"]*|[\w-]+/[\w.-]+#[^"]*|[\w-]+/[\w-]+)")re",
                    RE2::QuoteMeta(name)),
        RE2::Latin1);
    RE2::GlobalReplace(&lockfile.redirected_, entry, fmt::format(R"(\1{}\2])", git_tarball_address(name)));
    RE2::GlobalReplace(&lockfile.redirected_, wanted, R"(\1)" + git_tarball_address(name) + "\"");
  }
  return lockfile;
}

// Its strings stand side by side and are found by their offsets, so an address must keep its length.
Lockfile Lockfile::read_binary_bun(std::string_view bytes) {
  static const RE2 next_address(R"((https?://[\w.:-]+/)([!-~]*?\.tgz))", RE2::Latin1);
  // The shortest spelling of k_sandbox_registry.
  constexpr std::string_view k_short_registry = "http://127.1:4873/";
  Lockfile lockfile;
  lockfile.redirected_ = bytes;
  re2::StringPiece host;
  std::string path;
  for (re2::StringPiece rest(bytes); RE2::FindAndConsume(&rest, next_address, &host, &path);) {
    const auto package = Package::at_usual_address(path);
    if (!package)
      throw_outside_registry("A package", fmt::format("{}{}", std::string_view(host.data(), host.size()), path));
    lockfile.add_locked(*package);
    const std::size_t length = host.size() + path.size();
    std::string address = fmt::format("{}{}", k_short_registry, package->tarball_path());
    if (address.size() > length) continue;
    address.insert(k_short_registry.size(), length - address.size(), '/');
    lockfile.redirected_.replace(static_cast<std::size_t>(host.data() - bytes.data()), length, address);
  }
  return lockfile;
}

}  // namespace proofgate::ecosystems::javascript
