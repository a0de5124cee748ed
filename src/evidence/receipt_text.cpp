#include "evidence/receipt_text.hpp"

#include "base/text.hpp"

namespace proofgate::evidence {

// Members are sorted, so the report ends the payload and payloadHash follows that. A quote inside a string is
// escaped, so no string can imitate these marks.
std::string_view report_text_of(std::string_view receipt) {
  return base::cut(receipt.substr(0, receipt.rfind(R"(},"payloadHash":")")), R"(,"report":)").second;
}

std::string_view key_id_of(std::string_view receipt) {
  return base::cut(base::cut(receipt, R"(,"keyId":")").second, "\"").first;
}

}  // namespace proofgate::evidence
