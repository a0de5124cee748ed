#include "http/route.hpp"

#include "base/text.hpp"

namespace proofgate::http {

Json parse_body(std::string_view body, base::RepeatedNames repeated) {
  if (base::without_bom(body).size() != body.size()) {
    throw base::JsonError("the body starts with a byte order mark; send UTF-8 without one");
  }
  return base::parse_json(body, repeated);
}

Json Call::versioned_body() const {
  Json body = parse_body(request.body);
  const base::JsonReader version = base::JsonReader(body, "")["contractVersion"];
  if (version.text() != evidence::k_contract_version && version.text() != evidence::k_later_contract_version)
    version.fail(fmt::format("must be {} or {}", evidence::k_contract_version, evidence::k_later_contract_version));
  return body;
}

std::size_t Call::page_size() const {
  const auto size = base::parse_number<std::size_t>(request.parameter("limit").value_or("20"));
  if (!size || *size < 1 || *size > 100) throw base::UsageError("limit must be a whole number from 1 to 100");
  return *size;
}

Response page_response(const char* name, Json items, std::size_t size) {
  Json cursor;
  if (items.size() > size) {
    items.erase(size);
    cursor = items.back().at("id");
  }
  return json_response({{name, std::move(items)}, {"nextCursor", std::move(cursor)}});
}

std::optional<std::vector<std::string>> match_route(std::string_view pattern, const Request& request) {
  auto [method, wanted] = base::cut(pattern, " ");
  if (method != request.method) return std::nullopt;
  std::string_view path = request.path;
  std::vector<std::string> values;
  for (auto brace = wanted.find('{'); brace != std::string_view::npos; brace = wanted.find('{')) {
    if (!path.starts_with(wanted.substr(0, brace))) return std::nullopt;
    const bool takes_the_rest = base::cut(wanted, "}").first.ends_with("...");
    const std::string_view value = takes_the_rest ? path.substr(brace) : base::cut(path.substr(brace), "/").first;
    if (value.empty()) return std::nullopt;
    values.emplace_back(value);
    path.remove_prefix(brace + value.size());
    wanted = base::cut(wanted, "}").second;
  }
  if (path != wanted) return std::nullopt;
  for (std::string& value : values) value = percent_decode(value);
  return values;
}

}  // namespace proofgate::http
