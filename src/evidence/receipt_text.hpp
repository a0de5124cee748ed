#pragma once

#include "evidence/report.hpp"

namespace proofgate::evidence {

// Parts of a stored receipt, cut from its canonical text, so that serving one needs no parse.
// Never for a receipt from outside: nothing is checked.

// In canonical form.
std::string_view report_text_of(std::string_view receipt);
Report report_of(std::string_view receipt);
std::string_view key_id_of(std::string_view receipt);
std::string_view contract_version_of(std::string_view receipt);
std::string_view created_at_of(std::string_view receipt);

}  // namespace proofgate::evidence
