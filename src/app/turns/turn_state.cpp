#include "app/turns/turn_state.hpp"

#include "base/hash.hpp"

namespace proofgate::app {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TurnState, top, base, base_tree, fault, sent_back, stopped_at, proving,
                                                is_untold, is_owed, told_cause)

TurnFiles::TurnFiles(const Home& home, const Conversation& conversation)
    : state_file_(turns_folder(home) /
                  fmt::format("{}-{}.json", conversation.host(), base::sha256_hex(conversation.id()).substr(0, 32))) {}

TurnState TurnFiles::read() const {
  try {
    return Json::parse(base::read_file_if_present(state_file_).value_or("{}")).get<TurnState>();
  } catch (const Json::exception&) {
    return {};
  }
}

// It is not synced, since no turn outlasts a power cut.
void TurnFiles::write(const TurnState& state) const {
  base::make_private_folder(state_file_.parent_path());
  base::write_file(state_file_, base::dump_json(state), 0600);
}

}  // namespace proofgate::app
