#include "gate/rules/language/vocabulary.hpp"

#include <fmt/format.h>

#include <map>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"

namespace proofgate::embedded {
extern const std::string_view rules_english, rules_german, rules_japanese, rules_shared, rules_facts,
    rules_conversation;
}

namespace proofgate::gate::rules {
namespace {

// Calls `use(first word, second word, item)` for each item of each line.
template <typename Use>
void each_item(std::string_view file, Use use) {
  for (const std::string_view line : base::lines(file)) {
    if (line.starts_with('#')) continue;
    const auto [head, items] = base::cut(line, " = ");
    const auto [first, second] = base::cut(head, " ");
    for (const std::string_view item : base::split(items, ',')) use(first, second, base::trim(item));
  }
}

class Lexicon {
 public:
  explicit Lexicon(std::string_view own_file) {
    entries_.reserve(4096);
    for (const std::string_view file : {own_file, embedded::rules_shared}) {
      each_item(file, [this](auto kind, auto meaning, auto phrase) { add(kind, meaning, phrase); });
    }
  }

  const Entry* find(std::string_view phrase) const {
    const auto found = entries_.find(phrase);
    return found == entries_.end() ? nullptr : &found->second;
  }

  bool begins(std::string_view words) const { return beginnings_.contains(words); }

 private:
  void add(std::string_view kind, std::string_view meaning, std::string_view phrase) {
    if (kind != kind_name_) kind_ = base::enum_named<Kind>(kind_name_ = kind).value();
    Entry entry{.kind = kind_, .harmless = meaning.ends_with('+')};
    if (entry.harmless) meaning.remove_suffix(1);
    entry.key = meaning;
    if (meaning.contains(':')) std::tie(entry.group, entry.key) = base::cut(meaning, ":");
    entries_.emplace(phrase, entry);
    for (auto end = phrase.find(' '); end != std::string_view::npos; end = phrase.find(' ', end + 1)) {
      beginnings_.insert(phrase.substr(0, end));
    }
  }

  std::unordered_map<std::string_view, Entry> entries_;
  std::unordered_set<std::string_view> beginnings_;
  std::string_view kind_name_;
  Kind kind_ = Kind::word;
};

const Lexicon& lexicon_of(Language language) {
  if (language == Language::german) {
    static const Lexicon german{embedded::rules_german};
    return german;
  }
  if (language == Language::japanese) {
    static const Lexicon japanese{embedded::rules_japanese};
    return japanese;
  }
  static const Lexicon english{embedded::rules_english};
  return english;
}

Impact impact_of(std::string_view sense) {
  static const auto impacts = [] {
    std::unordered_map<std::string_view, Impact> result;
    for (const char* name : enum_names(Impact{})) {
      for (const std::string_view each : facts("impact", name)) result[each] = *base::enum_named<Impact>(name);
    }
    return result;
  }();
  const auto found = impacts.find(sense);
  return found == impacts.end() ? Impact::change : found->second;
}

}  // namespace

const Entry* look_up(Language language, std::string_view phrase) { return lexicon_of(language).find(phrase); }

bool begins_phrase(Language language, std::string_view words) { return lexicon_of(language).begins(words); }

const std::vector<std::string_view>& facts(std::string_view relation, std::string_view subject) {
  using Objects = std::vector<std::string_view>;
  static const Objects none;
  static const auto table = [] {
    std::map<std::pair<std::string_view, std::string_view>, Objects> result;
    for (const std::string_view file : {embedded::rules_facts, embedded::rules_conversation})
      each_item(file, [&](auto first, auto second, auto item) { result[{first, second}].push_back(item); });
    return result;
  }();
  if (const auto found = table.find({relation, subject}); found != table.end()) return found->second;
  const auto first = table.lower_bound({relation, {}});
  if (first == table.end() || first->first.first != relation)
    throw std::logic_error(fmt::format("The rules have no list named {}.", relation));
  return none;
}

bool is_listed(std::string_view relation, std::string_view key, std::string_view subject) {
  // A key is a stem, which has lost its final "e".
  return std::ranges::any_of(facts(relation, subject), [&](std::string_view word) {
    return word == key || (word.ends_with('e') && word.substr(0, word.size() - 1) == key);
  });
}

Senses::Senses(std::string_view key) {
  for (const std::string_view name : base::split(key, '|')) {
    if (!name.empty()) names_.emplace_back(name);
  }
}

bool Senses::has(std::string_view name) const { return base::contains(names_, name); }

bool Senses::is_among(std::string_view relation) const {
  return std::ranges::any_of(facts(relation), [this](std::string_view name) { return has(name); });
}

bool Senses::meets(const Senses& other) const {
  return !empty() && !other.empty() && (has(other.names_[0]) || other.has(names_[0]));
}

bool Senses::overlaps(const Senses& other) const {
  return std::ranges::any_of(other.names_, [this](const auto& name) { return has(name); });
}

bool Senses::may(Impact impact) const {
  return std::ranges::any_of(names_, [=](const auto& name) { return impact_of(name) == impact; });
}

Impact Senses::impact() const {
  Impact gravest = empty() ? Impact::change : Impact::read;
  for (const std::string& name : names_) gravest = std::max(gravest, impact_of(name));
  return gravest;
}

void Senses::drop(std::string_view name) {
  if (names_.size() > 1) std::erase(names_, name);
}

}  // namespace proofgate::gate::rules
