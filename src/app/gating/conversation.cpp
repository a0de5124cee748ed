#include "app/gating/conversation.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"

namespace proofgate::app {

Conversation::Conversation(const Home& home, std::string_view host, std::string_view id, const base::Deadline& deadline)
    : host_(host), id_(id) {
  log_.emplace(home.conversations() / fmt::format("{}-{}.jsonl", host, base::sha256_hex(id).substr(0, 32)), deadline);
  catch_up();
  // The released version wrote no checkpoints.
  if (log_->wants_checkpoint()) catch_up([&] { log_->append(state_.checkpoint()); });
}

void Conversation::catch_up(const std::function<void()>& meanwhile) {
  log_->read([&](std::string_view line) { state_.take(line); }, meanwhile);
}

void Conversation::add(Json record) {
  record["at"] = base::now().time_since_epoch().count();
  const std::string line = base::dump_json(record);
  if (!log_) return state_.take(line);
  catch_up([&] {
    log_->append(line);
    state_.take(line);
    if (log_->wants_checkpoint()) log_->append(state_.checkpoint());
  });
}

void Conversation::mark(const std::string& name, const std::string& key) {
  if (!state_.has(name, key)) add({{name, key}});
}

void Conversation::take_turn() {
  if (!log_) return;
  log_->take_turn();
  catch_up();
}

void Conversation::give_way() {
  if (log_) log_->give_way();
}

void expire_conversations(const Home& home, std::chrono::days lifetime) {
  for (const fs::path& folder : {home.conversations(), turns_folder(home)}) {
    for (const fs::path& file : base::list_folder(folder)) {
      std::error_code gone;
      if (fs::file_time_type::clock::now() - last_write_time(file, gone) > lifetime && !gone) remove(file, gone);
    }
  }
}

}  // namespace proofgate::app
