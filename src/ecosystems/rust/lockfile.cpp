#include "ecosystems/rust/lockfile.hpp"

#include "ecosystems/rust/toml.hpp"

namespace proofgate::ecosystems::rust {

Lockfile read_lockfile(std::string text, const std::string& path) {
  Json document;
  try {
    document = read_toml(text, path);
  } catch (const base::UsageError& mistake) {
    throw evidence::Inconclusive(evidence::Reason::damaged_lockfile, "{} Let Cargo write it anew, and commit it.",
                                 mistake.what());
  }
  Lockfile lockfile{std::move(text)};
  if (const Json& version = base::member(document, "version"); version.is_number_integer())
    lockfile.version = version.get<std::int64_t>();
  for (const Json& package : base::member(document, "package")) {
    const auto source = base::string_member(package, "source");
    if (!source) continue;
    const std::string name = base::string_member(package, "name").value_or("");
    lockfile.packages.insert(fmt::format("{}@{}", name, base::string_member(package, "version").value_or("")));
    if (source->starts_with("git+")) lockfile.git_dependencies[source->substr(4)] = name;
  }
  return lockfile;
}

}  // namespace proofgate::ecosystems::rust
