#include "evidence/receipt_text.hpp"

#include "base/text.hpp"

namespace proofgate::evidence {

// Members are sorted, so the report ends the payload and payloadHash follows that. A quote inside a string is
// escaped, so no string can imitate these marks.
std::string_view report_text_of(std::string_view receipt) {
  return base::cut(receipt.substr(0, receipt.rfind(R"(},"payloadHash":")")), R"(,"report":)").second;
}

Report report_of(std::string_view receipt) {
  const Json report = base::parse_json(report_text_of(receipt));
  return read_report(base::JsonReader(report));
}

std::string_view key_id_of(std::string_view receipt) {
  return base::cut(base::cut(receipt, R"(,"keyId":")").second, "\"").first;
}

std::string_view contract_version_of(std::string_view receipt) {
  return base::cut(base::cut(receipt, R"(,"payload":{"contractVersion":")").second, "\"").first;
}

std::string_view created_at_of(std::string_view receipt) {
  return base::cut(base::cut(receipt, R"(,"createdAt":")").second, "\"").first;
}

}  // namespace proofgate::evidence
