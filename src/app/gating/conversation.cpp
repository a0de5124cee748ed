#include "app/gating/conversation.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/file.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "source/working_tree.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_conversation_bytes = 32 * base::k_mib;
// More than the rules read, so that a text which was cut here grants nothing.
constexpr std::size_t k_max_turn_units = 70'000;

}  // namespace

Conversation::Conversation(std::string_view mandate, const fs::path& folder, const base::Deadline& deadline) {
  hear(mandate, folder, deadline);
}

Conversation::Conversation(const Home& home, std::string_view host, std::string_view id)
    : path_(home.conversations() / fmt::format("{}-{}.jsonl", host, base::sha256_hex(id).substr(0, 32))) {}

void Conversation::open(const base::Deadline& deadline) {
  if (file_ || path_.empty()) return;
  base::make_private_folder(path_.parent_path().parent_path());
  base::make_private_folder(path_.parent_path());
  base::Fd file = base::Fd::open(path_, O_RDWR | O_CREAT | O_APPEND, 0600);
  while (flock(file.get(), LOCK_EX | LOCK_NB) != 0) deadline.sleep(std::chrono::milliseconds(5));
  const std::string text = base::read_all(file.get(), k_max_conversation_bytes, "This conversation's record");
  try {
    for (const std::string_view line : base::lines(text)) take(base::parse_json(line));
  } catch (const std::exception&) {
    // The lost line may have been a prohibition.
    throw base::Error(fmt::format("{} is damaged. Start a new conversation.", path_.string()));
  }
  file_ = std::move(file);
}

void Conversation::take(const Json& record) {
  if (!history_.began) history_.began = base::Time(std::chrono::milliseconds(record.at("at").get<std::int64_t>()));
  if (auto text = base::string_member(record, "said")) history_.turns.push_back({std::move(*text)});
  if (const auto folder = base::string_member(record, "repository"))
    history_.first_commits.try_emplace(*folder, record.at("commit").get<std::string>());
  if (auto verb = base::string_member(record, "done"); verb && !history_.turns.empty())
    history_.turns.back().done.push_back(std::move(*verb));
  if (const auto code = base::string_member(record, "approved")) history_.approvals.insert(*code);
  if (const auto code = base::string_member(record, "used")) history_.approvals.erase(*code);
}

void Conversation::add(Json record) {
  record["at"] = base::now().time_since_epoch().count();
  if (file_) base::write_all(file_->get(), base::dump_json(record) + "\n", path_.string());
  take(record);
}

void Conversation::hear(std::string_view text, const fs::path& folder, const base::Deadline& deadline) {
  open(deadline);
  static const RE2 approval(R"((?i)\s*`?approve ([0-9a-f]{8})\b[`.,!]*)");
  re2::StringPiece rest(text.data(), text.size());
  for (std::string code; RE2::Consume(&rest, approval, &code);) add({{"approved", base::ascii_lower(code)}});
  const std::string_view said = base::head(base::trim({rest.data(), rest.size()}), k_max_turn_units);
  if (!said.empty()) add({{"said", evidence::redact(std::string(said))}});

  const auto top = source::repository_around(folder);
  if (!top || history_.first_commits.contains(*top)) return;
  if (const auto commit = source::WorkingTree(*top, deadline).commit("HEAD"))
    add({{"repository", top->string()}, {"commit", *commit}});
}

const Conversation::History& Conversation::history(const base::Deadline& deadline) {
  open(deadline);
  return history_;
}

void Conversation::note_done(const std::string& verb) { add({{"done", verb}}); }

void Conversation::use_approval(const std::string& code) { add({{"used", code}}); }

std::string approval_code(std::string_view call) { return base::sha256_hex(call).substr(0, 8); }

void expire_conversations(const Home& home, std::chrono::days lifetime) {
  for (const fs::path& file : base::list_folder(home.conversations())) {
    std::error_code gone;
    if (fs::file_time_type::clock::now() - last_write_time(file, gone) > lifetime && !gone) remove(file, gone);
  }
}

}  // namespace proofgate::app
