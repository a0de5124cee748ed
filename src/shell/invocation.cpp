#include "shell/invocation.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "shell/effects.hpp"

namespace proofgate::shell {
namespace {

// Every program in the table either takes this as it sounds, or refuses it.
constexpr std::string_view k_rehearsal = "--dry-run|--dryrun|--what-if>!reads/read/dry_run";

// Without its folder, and without the version of `npx tool@2` or python3.12.
std::string program_name(const std::string& path) {
  std::string name = path.substr(path.rfind('/') + 1);
  name.resize(std::min(name.size(), name.find('@', 1)));
  const std::string family = name.substr(0, name.find_first_of("0123456789."));
  return is_listed("families", family) ? family : name;
}

bool spells(std::string_view spellings, std::string_view spelling) {
  return base::contains(base::split(spellings, '|'), spelling);
}

Option option_of(std::string_view entry) {
  const std::size_t end = std::min(entry.size(), entry.find_first_of("=>"));
  const auto [value_sort, result] = base::cut(entry.substr(end), ">");
  return {std::string(entry.substr(0, end)), true, value_sort, result};
}

bool makes_harmless(const Option& option) { return option.result.starts_with("!reads"); }

}  // namespace

Invocation::Invocation(Words command) : words_(std::move(command)), name_(program_name(words_.at(0).text)) {
  enter(name_);
  bool takes_options = true;
  bool may_be_value = false;
  while (next_ < words_.size()) {
    const Word& word = words_[next_++];
    const bool is_option = takes_options && word.text.size() > 1 && word.text[0] == '-';
    if (is_option && word.text == "--") {
      takes_options = false;
      if (auto option = find_option("--")) options_.push_back(std::move(*option));
    } else if (is_option) {
      read_option(word);
    } else {
      read_operand(next_ - 1, may_be_value);
    }
    may_be_value = is_option && takes_options && !options_.back().is_listed && !word.text.contains('=');
  }
}

bool Invocation::enter(const std::string& name) {
  auto found = find_program(name);
  if (!found) return false;
  entries_.push_back(std::move(*found));
  name_ = name;
  return true;
}

void Invocation::read_operand(std::size_t place, bool may_be_value) {
  const Word& word = words_[place];
  const bool may_enter =
      is_known() && word.known && operands_.size() < 4 && std::ranges::all_of(operands_, &Operand::may_be_value);
  if (may_enter && enter(name_ + " " + base::ascii_lower(word.text))) return;
  if (begins_inner_command(word, may_be_value)) {
    inner_command_.assign(words_.begin() + static_cast<std::ptrdiff_t>(place), words_.end());
    next_ = words_.size();
  } else if (auto option = word.known && !word.text.starts_with('@') ? find_option(word.text) : std::nullopt;
             option && !option->result.empty()) {
    options_.push_back(std::move(*option));
  } else {
    operands_.push_back({word, place, may_be_value});
  }
}

bool Invocation::begins_inner_command(const Word& word, bool may_be_value) const {
  if (!has_mode("@runs") && !has_mode("@runs_second")) return false;
  const bool is_setting = base::cut(word.text, " ").first.contains('=');
  const bool is_last = next_ == words_.size() && !has_mode("@runs_second");
  if (is_setting || (may_be_value && !is_last && !find_program(program_name(word.text)))) return false;
  return has_mode("@runs") || !std::ranges::all_of(operands_, &Operand::may_be_value);
}

// The innermost subcommand's reading comes first.
std::optional<Option> Invocation::find_option(std::string_view spelling) const {
  std::optional<Option> abbreviated;
  for (const ProgramEntry& each : entries_ | std::views::reverse) {
    for (const std::string_view entry : each.options) {
      if (!entry.contains(spelling)) continue;
      Option option = option_of(entry);
      if (spells(option.spellings, spelling)) return option;
      // Most programs take `--har` for `--hard`. Some do not, so a short form can only make a command graver.
      const bool is_short_form =
          spelling.starts_with("--") && spelling.size() > 2 && option.spellings.contains(spelling);
      if (is_short_form && !makes_harmless(option) && (!abbreviated || abbreviated->result.empty()))
        abbreviated = std::move(option);
    }
  }
  if (Option rehearsal = option_of(k_rehearsal); is_known() && spells(rehearsal.spellings, spelling)) return rehearsal;
  return abbreviated;
}

void Invocation::read_option(const Word& word) {
  const auto [spelling, attached] = base::cut(word.text, "=");
  auto option = find_option(spelling);
  if (!option && !spelling.starts_with("--")) return read_cluster(word);
  if (spelling.starts_with("--no-") && !option) {
    const auto negated = find_option("--" + std::string(spelling.substr(5)));
    std::erase_if(options_, [&](const Option& each) {
      return negated && makes_harmless(each) && each.spellings == negated->spellings;
    });
  }
  add_option(std::move(option).value_or(Option{std::string(spelling)}),
             word.text.contains('=') ? std::optional(Word{std::string(attached), word.known}) : std::nullopt);
}

void Invocation::read_cluster(const Word& word) {
  // After a letter that the table lacks, the rest may be that option's value.
  bool is_sure = true;
  for (std::size_t index = 1; index < word.text.size(); ++index) {
    const std::string letter{'-', word.text[index]};
    auto option = find_option(letter);
    if (!option || (!is_sure && makes_harmless(*option))) {
      if (std::exchange(is_sure, false)) options_.push_back({word.known ? letter : word.text});
      continue;
    }
    const bool takes_rest = !option->value_sort.empty() && index + 1 < word.text.size();
    add_option(std::move(*option),
               takes_rest ? std::optional(Word{word.text.substr(index + 1), word.known}) : std::nullopt);
    if (takes_rest) return;
  }
}

void Invocation::add_option(Option option, std::optional<Word> attached) {
  // `--dry-run=none` and `--dry-run false` turn a switch off again.
  const std::string setting = attached ? attached->text : next_ < words_.size() ? words_[next_].text : "";
  if (makes_harmless(option) && option.value_sort.empty() &&
      (attached ? !is_listed("switched_on", setting) : setting == "false"))
    option = {option.spellings};
  const bool takes_next = !attached && !option.value_sort.empty() && option.value_sort != "=?" && next_ < words_.size();
  option.value = takes_next ? words_[next_++] : std::move(attached);
  options_.push_back(std::move(option));
}

std::string_view Invocation::program() const { return base::cut(name_, " ").first; }

std::string_view Invocation::reach() const {
  for (const ProgramEntry& each : entries_ | std::views::reverse) {
    if (!each.reach.empty()) return each.reach;
  }
  return "unrecognised";
}

bool Invocation::has_mode(std::string_view mode) const { return is_known() && base::contains(entry().options, mode); }

bool Invocation::has(std::string_view spelling) const {
  return std::ranges::any_of(options_, [&](const Option& option) { return spells(option.spellings, spelling); });
}

std::optional<Word> Invocation::value_of(std::string_view spelling) const {
  for (const Option& option : options_ | std::views::reverse) {
    if (option.value && spells(option.spellings, spelling)) return option.value;
  }
  return std::nullopt;
}

Words Invocation::operand_words() const {
  Words found;
  found.reserve(operands_.size());
  for (const Operand& operand : operands_) found.push_back(operand.word);
  return found;
}

}  // namespace proofgate::shell
