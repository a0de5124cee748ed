#include "mcp/proxy/questions.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "mcp/call_pool.hpp"

namespace proofgate::mcp {
namespace {

using QuestionClock = base::Deadline::Clock;

constexpr std::chrono::minutes k_question_lifetime{10};
constexpr std::size_t k_max_shown_units = 400;
constexpr std::size_t k_max_shown_arguments = 20;
constexpr const char* k_question_key = "proofgate";
constexpr std::array k_round_members{"inputResponses", "requestState"};

// As JSON, so that no text of the agent's can start a line of the question.
std::string shown_value(const Json& value) {
  std::string text = base::dump_json(value);
  const std::string_view start = base::head(text, k_max_shown_units);
  if (start.size() == text.size()) return text;
  return fmt::format("{}… ({} more not shown)", start, base::format_bytes(text.size() - start.size()));
}

// Accepting the form is not enough: some hosts do that by themselves, with its defaults.
Reply reply_in(const Json& result) {
  const bool is_yes =
      base::member(result, "action") == "accept" && base::member(base::member(result, "content"), "allow") == true;
  return is_yes ? Reply::yes : Reply::no;
}

std::string hash_of_call(const Json& call) {
  return base::sha256_hex(base::dump_json(Json::array({call.at("name"), base::member(call, "arguments")})));
}

}  // namespace

bool can_show_form(const Json& client_capabilities) {
  const Json& modes = base::member(client_capabilities, "elicitation");
  return modes.is_object() && (modes.empty() || modes.contains("form"));
}

Json question_about(const Json& call, std::string_view reason) {
  std::string text = fmt::format("May the agent call {}?\n", shown_value(call.at("name")));
  const auto& arguments = base::members(base::member(call, "arguments"));
  std::size_t count = 0;
  for (const auto& [name, value] : arguments) {
    if (++count <= k_max_shown_arguments) text += fmt::format("  {}: {}\n", shown_value(name), shown_value(value));
  }
  if (count > k_max_shown_arguments) text += fmt::format("  and {} more, not shown\n", count - k_max_shown_arguments);
  const Json allow{{"type", "boolean"}, {"title", "Allow this one call"}, {"default", false}};
  const Json form{{"type", "object"}, {"properties", {{"allow", allow}}}, {"required", Json::array({"allow"})}};
  return {{"method", "elicitation/create"},
          {"params", {{"mode", "form"}, {"message", base::printable(text.append(reason))}, {"requestedSchema", form}}}};
}

std::string Questions::open(Open question) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(open_, [now = QuestionClock::now()](const auto& item) { return item.second.expiry < now; });
  if (open_.size() >= CallPool::k_max_open) throw base::Error("Too many questions are waiting for the user.");
  question.expiry = QuestionClock::now() + k_question_lifetime;
  return open_.emplace(prefix_ + base::random_uuid(), std::move(question)).first->first;
}

Reply Questions::ask(Json question, Output& host, const base::Deadline& deadline) {
  const std::string name = open({});
  question.update({{"jsonrpc", "2.0"}, {"id", name}});
  host.send(question);

  const base::Deadline patience = deadline.within(k_question_lifetime);
  std::unique_lock lock(mutex_);
  const auto is_waiting = [&] { return !closed_ && open_.contains(name) && !open_.at(name).reply; };
  while (is_waiting() && !patience.has_passed()) replied_.wait_for(lock, base::Deadline::k_poll_interval);
  const auto ended = open_.extract(name);
  lock.unlock();
  if (const auto reply = ended ? ended.mapped().reply : std::nullopt) return *reply;
  host.send({{"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", {{"requestId", name}}}});
  return Reply::none;
}

bool Questions::take_response(const Json& response) {
  const std::string name = base::string_member(response, "id").value_or("");
  const std::scoped_lock lock(mutex_);
  if (const auto found = open_.find(name); found != open_.end()) {
    found->second.reply = reply_in(base::member(response, "result"));
    replied_.notify_all();
  }
  return name.starts_with(prefix_);
}

void Questions::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
}

Json Questions::input_required(const Json& question, const Json& call) {
  Open waiting{.call_hash = hash_of_call(call)};
  for (const char* member : k_round_members) {
    if (call.contains(member)) waiting.earlier_round[member] = call.at(member);
  }
  return {{"resultType", "input_required"},
          {"inputRequests", {{k_question_key, question}}},
          {"requestState", open(std::move(waiting))}};
}

std::optional<Reply> Questions::take_retry(Json& call) {
  const std::string name = base::string_member(call, "requestState").value_or("");
  if (!name.starts_with(prefix_)) return std::nullopt;
  const std::string hash = hash_of_call(call);
  const std::scoped_lock lock(mutex_);
  const auto asked = open_.extract(name);
  if (!asked || asked.mapped().expiry < QuestionClock::now() || asked.mapped().call_hash != hash) return Reply::none;
  const Reply reply = reply_in(base::member(base::member(call, "inputResponses"), k_question_key));
  for (const char* member : k_round_members) call.erase(member);
  call.update(asked.mapped().earlier_round);
  return reply;
}

}  // namespace proofgate::mcp
