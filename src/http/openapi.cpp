#include "http/openapi.hpp"

#include "base/yaml.hpp"

namespace proofgate::embedded {
extern const std::string_view openapi_shorthands, openapi_service, openapi_inspection, openapi_runs, openapi_proofs,
    openapi_evidence, openapi_comparisons, openapi_decisions;
}  // namespace proofgate::embedded

namespace proofgate::http {

const std::string& openapi_json() {
  static const std::string text = [] {
    Json document = Json::object();
    for (const std::string_view part :
         {embedded::openapi_service, embedded::openapi_inspection, embedded::openapi_runs, embedded::openapi_proofs,
          embedded::openapi_evidence, embedded::openapi_comparisons, embedded::openapi_decisions}) {
      document.update(base::parse_yaml(std::string(embedded::openapi_shorthands).append(part)), /*merge_objects=*/true);
    }
    document.erase("shorthands");
    return base::dump_json(document);
  }();
  return text;
}

}  // namespace proofgate::http
