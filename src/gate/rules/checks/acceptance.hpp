#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace proofgate::gate::rules {

// The reply is a plain "yes", with no word that could change its meaning.
bool is_assent(std::string_view reply);

// What the agent proposed and the reply accepts, as the user's orders. Nothing unless the reply is a plain "yes" to one
// proposal, or picks items of a list by their numbers.
std::optional<std::string> accepted_part(std::string_view agent_message, std::string_view reply);

// A plan's lines, without the marks of its list.
std::optional<std::string> listed_steps(std::string_view plan);

}  // namespace proofgate::gate::rules
