#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gate/rules/language/term.hpp"

namespace proofgate::gate::rules {

// A vocabulary file has lines of the form
//   KIND [GROUP:]KEY[+] = phrase, phrase, ...
// where `+` marks a noun that only names a sort of thing. Without a key, each phrase is its own. A phrase in capitals
// matches only capitals, and `a ~ b` is a verb whose particle ends the clause. Each file is indexed when it is first
// needed.
struct Entry {
  Kind kind;
  std::string_view group;
  std::string_view key;
  bool harmless;
};

// Looks in the language's own file, then in what all languages share.
const Entry* look_up(Language language, std::string_view phrase);
// Whether a longer phrase begins with these words.
bool begins_phrase(Language language, std::string_view words);

// The lines of facts.txt and conversation.txt, `RELATION SUBJECT = object, ...`, which hold in every language.
// Empty when the relation does not list the subject. Throws std::logic_error when there is no such relation.
const std::vector<std::string_view>& facts(std::string_view relation, std::string_view subject = {});

// Whether a line of facts.txt lists the word that has this key.
bool is_listed(std::string_view relation, std::string_view key, std::string_view subject = {});

// What a verb does to the world.
enum class Impact { read, tell, draft, work, change, spend, send, destroy, ship };
constexpr auto enum_names(Impact) {
  return std::array{"read", "tell", "draft", "work", "change", "spend", "send", "destroy", "ship"};
}

// The meanings that a verb can have: "send" may be to mail or to pay.
class Senses {
 public:
  Senses() = default;
  // Names joined by `|`.
  explicit Senses(std::string_view key);

  bool empty() const { return names_.empty(); }
  bool has(std::string_view name) const;
  // A line of facts.txt lists one of them.
  bool is_among(std::string_view relation) const;
  // The first sense of either is a sense of the other: "reply" meets "send" and does not meet "forward".
  bool meets(const Senses& other) const;
  bool overlaps(const Senses& other) const;
  bool may(Impact impact) const;
  // The gravest of them.
  Impact impact() const;
  bool only_looks() const { return !empty() && impact() <= Impact::tell; }
  void drop(std::string_view name);

 private:
  std::vector<std::string> names_;
};

}  // namespace proofgate::gate::rules
