#include "ecosystems/rust/registry.hpp"

#include <set>

#include "base/text.hpp"
#include "ecosystems/rust/toml.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"

namespace proofgate::ecosystems::rust {
namespace {

// The scheme, the host and the port, in one spelling.
std::string origin_of(std::string_view url) {
  const auto [scheme, rest] = base::cut(url, "://");
  std::string origin = base::ascii_lower(fmt::format("{}://{}", scheme, rest.substr(0, rest.find_first_of("/?#"))));
  if (origin.ends_with(scheme == "https" ? ":443" : ":80")) origin.resize(origin.rfind(':'));
  return origin;
}

// The folder that an index keeps a crate in.
std::string index_prefix(const std::string& crate) {
  if (crate.size() < 3) return std::to_string(crate.size());
  return crate.size() == 3 ? "3/" + crate.substr(0, 1) : fmt::format("{}/{}", crate.substr(0, 2), crate.substr(2, 2));
}

}  // namespace

std::string gateway_name(const RegistrySetting& setting) {
  std::string name = setting.name.empty() ? "cargo" : "cargo-" + setting.name;
  RE2::GlobalReplace(&name, R"([^\w-])", "_");
  return name;
}

SparseRegistry::SparseRegistry(RegistrySetting setting, base::HttpRequest request, base::Deadline deadline)
    : setting_(std::move(setting)), request_(std::move(request)), deadline_(std::move(deadline)) {
  if (!setting_.served_from.starts_with(k_sparse_prefix)) return;
  index_ = setting_.served_from.substr(k_sparse_prefix.size());
  if (!index_.ends_with('/')) index_ += '/';
}

base::HttpRequest SparseRegistry::request_to(const std::string& url) const {
  base::HttpRequest request = request_;
  request.url = url;
  if (setting_.token && origin_of(url) == origin_of(index_)) request.headers["Authorization"] = *setting_.token;
  return request;
}

std::string SparseRegistry::download_template() const {
  const std::scoped_lock lock(mutex_);
  if (!download_template_.empty()) return download_template_;
  const std::string url = index_ + "config.json";
  try {
    const base::HttpResponse response = base::http_fetch(request_to(url), deadline_);
    const std::string named = base::string_member(base::json_or_null(response.body), "dl").value_or("");
    if (!response.ok() || !named.starts_with("http"))
      throw base::NetworkError(response.ok() ? "it names no download address"
                                             : fmt::format("HTTP {}", response.status));
    return download_template_ = named.contains('{') ? named : named + "/{crate}/{version}/download";
  } catch (const base::NetworkError& failure) {
    throw evidence::Inconclusive(evidence::Reason::registry_failure,
                                 "{} cannot be read ({}). Check that Cargo reaches that registry on this machine.",
                                 supply::address_to_show(url), failure.what());
  }
}

std::vector<base::HttpRequest> SparseRegistry::requests_for(const std::string& path) const {
  static const RE2 index_file(R"((?:1|2|3/[\w-]|[\w-]{2}/[\w-]{2})/[\w-]+)");
  static const RE2 crate_file(R"(crates/([\w-]+)/(\d(?:[\w.+-]|%2[Bb])*)/([0-9a-f]{64})\.crate)");
  if (index_.empty()) {
    throw evidence::Inconclusive(
        evidence::Reason::registry_failure,
        "This machine's Cargo configuration takes crates from {}, and Proofgate reads only sparse "
        "indexes. Name one there, with an address that starts with \"{}\".",
        supply::address_to_show(setting_.served_from), k_sparse_prefix);
  }
  if (RE2::FullMatch(path, index_file)) return {request_to(index_ + path)};
  std::string crate;
  std::string version;
  std::string checksum;
  if (!RE2::FullMatch(path, crate_file, &crate, &version, &checksum)) return {};
  std::string url = download_template();
  for (const auto& [marker, value] :
       std::map<std::string, std::string>{{"crate", crate},
                                          {"version", version},
                                          {"prefix", index_prefix(crate)},
                                          {"lowerprefix", base::ascii_lower(index_prefix(crate))},
                                          {"sha256-checksum", checksum}})
    RE2::GlobalReplace(&url, fmt::format(R"(\{{{}\}})", marker), value);
  return {request_to(url)};
}

bool SparseRegistry::is_artifact(std::string_view path) const { return path.starts_with("crates/"); }

std::optional<std::string> SparseRegistry::own_answer(const std::string& path) const {
  if (path != "config.json") return std::nullopt;
  return base::dump_json(
      {{"dl", supply::gateway_address(name()) + "/crates/{crate}/{version}/{sha256-checksum}.crate"}});
}

std::string gateway_settings(const std::vector<RegistrySetting>& registries) {
  Json settings;
  std::set<std::string> replaced;
  for (const RegistrySetting& registry : registries) {
    const std::string name = gateway_name(registry);
    const std::string index = supply::address_to_show(registry.index);
    if (!registry.name.empty()) settings["registries"][registry.name]["index"] = index;
    // Cargo refuses two sources with one address.
    if (!replaced.insert(index).second) continue;
    settings["source"]["proofgate-" + name]["registry"] =
        fmt::format("{}{}/", k_sparse_prefix, supply::gateway_address(name));
    Json& own = settings["source"][registry.name.empty() ? "crates-io" : "replaced-" + name];
    own["replace-with"] = "proofgate-" + name;
    if (!registry.name.empty()) own["registry"] = index;
  }
  return toml_text(settings);
}

}  // namespace proofgate::ecosystems::rust
