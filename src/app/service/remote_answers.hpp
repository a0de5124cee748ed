#pragma once

#include "base/json_reader.hpp"
#include "store/run.hpp"

namespace proofgate::app {

// A wrong shape is the server's fault, and must not pass for wrong usage.
template <typename Read>
auto read_answer(const std::string& url, const std::optional<std::string>& answer, Read read) {
  if (!answer) throw base::Error(fmt::format("{} has no verification API; check the address", url));
  try {
    const Json json = base::parse_json(*answer);
    return read(base::JsonReader(json));
  } catch (const base::JsonError& error) {
    throw base::Error(fmt::format("{} gave an answer that cannot be read: {}", url, error.what()));
  }
}

// A final state is only the server's word until the receipt replaces it, so it starts as INCONCLUSIVE.
store::Run read_remote_run(const base::JsonReader& json);
evidence::Observations read_remote_findings(const base::JsonReader& json);
// In the form in which we issue and store receipts.
std::pair<evidence::Receipt, evidence::Report> read_checked_receipt(const base::JsonReader& json);

}  // namespace proofgate::app
