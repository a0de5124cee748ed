#pragma once

#include "base/hash.hpp"
#include "base/json.hpp"

namespace proofgate::ecosystems::javascript {

struct Integrity {
  base::HashAlgorithm algorithm;
  // Raw bytes.
  std::string digest;

  // The strongest hash of a Subresource Integrity string, such as "sha512-BASE64 sha1-BASE64".
  static std::optional<Integrity> parse(std::string_view text);
  std::string text() const;
  bool operator==(const Integrity&) const = default;
};

// One tarball of a registry.
struct Package {
  std::string name;
  std::string version;
  // Without it, the package is whatever the operator's registry serves under that name and version.
  std::optional<Integrity> integrity;

  // Of an address, or a path, that ends as tarball_path() does.
  static std::optional<Package> at_usual_address(std::string_view address);

  std::string id() const { return name + "@" + version; }
  // Relative to a registry's address.
  std::string tarball_path() const;
  // Whether both parts are safe in an address.
  bool is_well_formed() const;
  // Whether the address is where most registries would keep this package. It is never contacted.
  bool has_usual_address(std::string_view address) const;
};

// "NAME@VERSION", where the name may start with "@".
std::pair<std::string, std::string> split_package_id(std::string_view id);

// As Node names it: x64 or arm64.
std::string_view host_architecture();

// Whether the "os", "cpu" and "libc" lists of a manifest or lockfile entry admit this machine.
bool fits_this_platform(const Json& entry);

}  // namespace proofgate::ecosystems::javascript
