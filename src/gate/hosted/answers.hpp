#pragma once

#include "gate/remote.hpp"
#include "gate/ruling.hpp"

namespace proofgate::gate {

// Services add and drop members over time, so these readers take what is there. None invents a verdict.

// Trimmed and fit for a terminal; empty when the member is no string.
std::string answer_text(const Json& value, std::string_view name);
// The first of those members that has text.
std::string first_answer_text(const Json& value, std::initializer_list<std::string_view> names);
const Json::array_t& answer_items(const Json& value, std::string_view name);
// A number from 0 to 1.
std::optional<double> answer_share(const Json& value, std::string_view name);

// ALLOW, BLOCK, REVIEW or UNCERTAIN, in any case.
std::optional<Verdict> answer_verdict(const Json& value);
// Reads the id, the models and the sandbox mark, which all the services spell alike.
void read_provenance(const Json& answer, Ruling& ruling);
void mark_simulated(Ruling& ruling);

// What a 402 asks for, and how to get past it.
std::string payment_advice(const Remote& remote, const base::HttpResponse& response);
Appraisal unpaid_appraisal(const Remote& remote, const base::HttpResponse& response);
// All but the objections of an answer on a claim or a trade.
Appraisal read_appraisal(const Json& answer, const base::HttpResponse& response);

}  // namespace proofgate::gate
