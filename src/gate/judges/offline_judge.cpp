#include "gate/judges/offline_judge.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::gate {
namespace {

std::string question_id(const Prompt& prompt) {
  Json parts = Json::array({prompt.instructions, prompt.schema});
  for (const auto& [label, text] : prompt.exhibits) {
    if (!text.empty()) parts.push_back(Json::array({label, text}));
  }
  return base::sha256_hex(base::dump_json(parts)).substr(0, 16);
}

}  // namespace

std::vector<std::size_t> OfflineJudge::read_answers(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::size_t> unreadable;
  std::size_t number = 0;
  for (const std::string_view line : base::split(base::without_bom(text), '\n')) {
    ++number;
    if (base::trim(line).empty()) continue;
    const Json json = base::json_or_null(line);
    const auto id = base::string_member(json, "id");
    const Json& given = base::member(json, "answer");
    if (!id || given.is_null()) {
      unreadable.push_back(number);
    } else if (answers_.emplace(base::ascii_lower(base::trim(*id)), given).first->second != given) {
      throw base::UsageError(
          fmt::format("line {}: an earlier line gives this question another answer. Keep one.", number));
    }
  }
  if (answers_.empty())
    throw base::UsageError(R"(the file holds no answer. Each line is one object: {"id": "...", "answer": {...}})");
  return unreadable;
}

Judge OfflineJudge::judge() {
  return {.model = "offline", .stand_in = [this](const Prompt& prompt) { return answer(prompt); }};
}

std::vector<Json> OfflineJudge::unanswered() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Json> questions;
  questions.reserve(unanswered_.size());
  for (const auto& [id, question] : unanswered_) questions.push_back(question);
  return questions;
}

Json OfflineJudge::answer(const Prompt& prompt) {
  const std::string id = question_id(prompt);
  const std::scoped_lock lock(mutex_);
  if (const auto found = answers_.find(id); found != answers_.end()) return found->second;
  unanswered_[id] = {{"id", id},
                     {"instructions", prompt.instructions},
                     {"material", fenced_exhibits(prompt)},
                     {"schema", prompt.schema}};
  throw base::Error(fmt::format("question {} has no answer", id));
}

}  // namespace proofgate::gate
