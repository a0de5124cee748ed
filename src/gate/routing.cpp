#include "gate/routing.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>

#include "base/text.hpp"

namespace proofgate::gate {
namespace {

// Entries are separated by "|". A space stands for the edge of a word, so an entry without one also matches inside a
// word, as Japanese and German compounds need.
//
// Hosted users may hold a key for one surface only, so these lists add forms and languages to thoughtproof-mcp's
// words, and no further English word for Sentinel.
constexpr std::string_view k_spending_words =
    " spend | spends | spending | spent | checkout | checkouts | book | books | booked | booking | bookings |"
    " purchase | purchases | purchased | purchasing | pay | pays | paid | paying | payment | payments | cart | carts |"
    " stripe | price | prices | priced | pricing | budget| cap | caps | capped | buy | buys | buying | bought |"
    " kauf| gekauft | einkauf| bezahl| zahle | gezahlt |zahlung| buche | buchen | gebucht |buchung|warenkorb|preis|"
    " bestell| überweis| Überweis| ausgeben |"
    "購入|支払|決済|予約|予算|価格|値段|上限|注文|送金|振込|カート|買";
constexpr std::string_view k_irreversible_words =
    " publish | publishes | published | publishing | delete | deletes | deleted | deleting | deletion | deletions |"
    " deploy| redeploy| send to prod | sends to prod | sending to prod | sent to prod | memory write | memory writes |"
    " write to memory | writes to memory | writing to memory | written to memory |"
    " lösch| gelöscht | LÖsch|veröffentlich| ausrollen | bereitstellen |"
    "削除|消去|公開|デプロイ|本番に反映|メモリに書";

// Lower case, with one space at each edge of a word: "deleteUser(user_id)" becomes " delete user user id ".
void append_routing_words(std::string& words, std::string_view text) {
  bool after_lower = false;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool in_word = byte >= 0x80 || std::isalnum(byte) != 0;
    if ((!in_word || (after_lower && std::isupper(byte) != 0)) && !words.ends_with(' ')) words += ' ';
    if (in_word) words += static_cast<char>(std::tolower(byte));
    after_lower = std::islower(byte) != 0;
  }
  // Two spaces, so that no phrase spans two texts.
  words += "  ";
}

bool has_routing_word(std::string_view words, std::string_view list) {
  // memmem keeps its speed on text full of spaces, where find() stops at each.
  return std::ranges::any_of(base::split(list, '|'), [&](std::string_view entry) {
    const std::string wanted = base::ascii_lower(entry);
    return memmem(words.data(), words.size(), wanted.data(), wanted.size()) != nullptr;
  });
}

bool is_shown_as_command(const DecisionRequest& request) {
  const std::string& action = request.proposal.action;
  return base::trim(request.action_kind) == "local_command" || action.contains("run_command:") ||
         action.contains("```") ||
         std::ranges::any_of(base::lines(action), [](std::string_view line) { return line.starts_with("$ "); });
}

}  // namespace

Surface route(const DecisionRequest& request) {
  if (request.mode != Mode::automatic) return request.mode == Mode::dql ? Surface::dql : Surface::sentinel;
  if (is_shown_as_command(request)) return Surface::sentinel;
  std::string words = " ";
  const auto& [mandate, action, reasoning, context, step, facts] = request.proposal;
  for (const std::string* text : {&mandate, &action, &reasoning, &context}) append_routing_words(words, *text);
  const bool irreversible = has_routing_word(words, k_irreversible_words) && !has_routing_word(words, k_spending_words);
  return irreversible ? Surface::sentinel : Surface::dql;
}

}  // namespace proofgate::gate
