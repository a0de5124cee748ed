#pragma once

#include "gate/settings.hpp"
#include "hooks/setup/document.hpp"

// The entry in config.toml that makes an agent's command line the judge.

namespace proofgate::hooks {

// What --judge takes.
std::vector<std::string> judge_choices();

// With the program that PATH has now. Nothing for "none". Throws base::UsageError.
std::optional<gate::Judge> chosen_judge(std::string_view choice);
// The judge that this host could be, if its program is in PATH.
std::optional<gate::Judge> judge_on_offer(std::string_view host);
// What is sent, to whom, and at whose cost.
std::string judge_terms(const gate::Judge& judge);

// Leaves `chosen` as the only agent among the judges. Servers stay, and so does what the user added to its entry.
void set_agent_judge(Document& configuration, const std::optional<gate::Judge>& chosen);
// The same change, in what was read from that file.
void set_agent_judge(std::vector<gate::Judge>& judges, const std::optional<gate::Judge>& chosen);

}  // namespace proofgate::hooks
