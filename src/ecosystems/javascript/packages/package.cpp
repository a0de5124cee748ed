#include "ecosystems/javascript/packages/package.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

struct IntegrityKind {
  base::HashAlgorithm algorithm;
  std::string_view label;
  std::size_t bytes;
};

constexpr std::array k_strongest_first{IntegrityKind{base::HashAlgorithm::sha512, "sha512-", 64},
                                       IntegrityKind{base::HashAlgorithm::sha384, "sha384-", 48},
                                       IntegrityKind{base::HashAlgorithm::sha256, "sha256-", 32},
                                       IntegrityKind{base::HashAlgorithm::sha1, "sha1-", 20}};

std::string tarball_name(const Package& package) {
  return fmt::format("{}-{}.tgz", package.name.substr(package.name.find('/') + 1), package.version);
}

bool list_admits(const Json& list, std::string_view ours) {
  const auto names = list.is_string() ? std::vector{list.get<std::string>()} : base::strings_in(list);
  if (base::contains(names, fmt::format("!{}", ours))) return false;
  return base::contains(names, ours) || base::contains(names, "any") ||
         std::ranges::all_of(names, [](const std::string& name) { return name.starts_with('!'); });
}

}  // namespace

std::optional<Integrity> Integrity::parse(std::string_view text) {
  for (const IntegrityKind& kind : k_strongest_first) {
    for (const std::string_view hash : base::split(text, ' ')) {
      if (!hash.starts_with(kind.label)) continue;
      const auto digest = base::from_base64(hash.substr(kind.label.size()));
      if (!digest || digest->size() != kind.bytes) return std::nullopt;
      return Integrity{kind.algorithm, *digest};
    }
  }
  return std::nullopt;
}

std::string Integrity::text() const {
  return std::string(std::ranges::find(k_strongest_first, algorithm, &IntegrityKind::algorithm)->label) +
         base::to_base64(digest);
}

std::optional<Package> Package::at_usual_address(std::string_view address) {
  static const RE2 usual(R"((?:^|/)((?:@[^/]+/)?([^/]+))/-/(?:@[^/]+/)?([^/]+)\.tgz$)", RE2::Latin1);
  Package package;
  std::string last_name;
  std::string file;
  if (!RE2::PartialMatch(address, usual, &package.name, &last_name, &file) || !file.starts_with(last_name + "-"))
    return std::nullopt;
  package.version = file.substr(last_name.size() + 1);
  return package.is_well_formed() ? std::optional(package) : std::nullopt;
}

std::string Package::tarball_path() const { return fmt::format("{}/-/{}", name, tarball_name(*this)); }

bool Package::is_well_formed() const {
  static const RE2 pattern(R"((?:@[\w~-][\w.~-]*/)?[\w~$-][\w.~$-]*@\d+\.\d+\.\d+[\w.+-]*)");
  return id().size() < 400 && RE2::FullMatch(id(), pattern);
}

bool Package::has_usual_address(std::string_view address) const {
  const std::string_view path = address.substr(0, address.find_first_of("?#"));
  return path.starts_with("http") && (path.contains("/-/") || path.contains(name + "/download/")) &&
         path.ends_with("/" + tarball_name(*this));
}

std::pair<std::string, std::string> split_package_id(std::string_view id) {
  const std::size_t at = id.find('@', 1);
  if (at == std::string_view::npos) return {std::string(id), ""};
  return {std::string(id.substr(0, at)), std::string(id.substr(at + 1))};
}

std::string_view host_architecture() {
#ifdef __aarch64__
  return "arm64";
#else
  return "x64";
#endif
}

bool fits_this_platform(const Json& entry) {
  return list_admits(base::member(entry, "os"), "linux") &&
         list_admits(base::member(entry, "cpu"), host_architecture()) &&
         list_admits(base::member(entry, "libc"), "glibc");
}

}  // namespace proofgate::ecosystems::javascript
