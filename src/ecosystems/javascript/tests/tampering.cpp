#include "ecosystems/javascript/tests/tampering.hpp"

#include <map>

#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/outline.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

enum class Owner { file, process, runner };

Owner owner_of_module(std::string_view name) {
  const std::string_view package = package_of_import(name);
  if (conventions().framework.is(package) || conventions().assertions.is(package) || conventions().runner.is(package))
    return Owner::runner;
  return name.starts_with('.') || package == "module" || package == "node:module" ? Owner::process : Owner::file;
}

class TamperingFinder {
 public:
  explicit TamperingFinder(std::span<const JsToken> tokens) : tokens_(tokens) {
    for (const char* name : {"Object", "Array", "Function", "Promise", "Error", "JSON", "Reflect", "require"})
      owners_[name] = Owner::process;
    for (std::size_t at = 0; at < tokens.size(); ++at) has_tests_ = has_tests_ || starts_with_test(tokens.subspan(at));
  }

  Tampering find() {
    static constexpr std::array k_hooks{"before", "after", "beforeEach", "afterEach", "beforeAll", "afterAll"};
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].kind != JsToken::Kind::word || text(at - 1) == ".") continue;
      if (text(at) == "import" && text(at + 1) != "(" && text(at + 1) != ".") bind_import(at);
      if (base::contains(std::array{"const", "let", "var"}, text(at))) bind_variable(at);
      if (!has_tests_ && tokens_[at].depth == 0 && text(at + 1) == "(" && text(at - 1) != "function" &&
          base::contains(k_hooks, text(at)))
        ++found_.with_surroundings;
      note_write(at);
    }
    for (const auto& [target, is_left] : replaced_) found_.with_surroundings += is_left ? 1 : 0;
    return found_;
  }

 private:
  // A name with the members that follow it.
  struct Reference {
    Owner owner;
    std::size_t end;
    bool has_members = false;
  };
  // No list of names, and no index, is looked at further than this.
  static constexpr std::size_t k_reach = 200;

  std::string_view text(std::size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  std::size_t next(std::string_view wanted, std::size_t from) const {
    for (std::size_t at = from; at < std::min(tokens_.size(), from + k_reach); ++at) {
      if (tokens_[at].text == wanted && tokens_[at].depth <= tokens_[from].depth) return at;
    }
    return tokens_.size();
  }

  bool is_string(std::size_t at) const { return at < tokens_.size() && tokens_[at].kind == JsToken::Kind::string; }

  Reference root_at(std::size_t at) const {
    if ((text(at) == "require" || text(at) == "import") && text(at + 1) == "(" && is_string(at + 2))
      return {owner_of_module(tokens_[at + 2].unquoted()), at + 4};
    if (text(at) == "this" && (text(at + 2) == "currentTest" || text(at + 2) == "test")) return {Owner::runner, at + 3};
    const auto bound = owners_.find(text(at));
    return {bound == owners_.end() ? Owner::file : bound->second, at + 1};
  }

  Reference reference_at(std::size_t at) const {
    Reference reference = root_at(at);
    // `(assert as any).equal`
    if (text(at - 1) == "(" && text(reference.end) == "as") reference.end = next(")", reference.end) + 1;
    while (reference.owner != Owner::file && (text(reference.end) == "." || text(reference.end) == "[")) {
      reference.end = text(reference.end) == "." ? reference.end + 2 : next("]", reference.end) + 1;
      reference.has_members = true;
    }
    return reference;
  }

  void bind(std::size_t start, std::size_t end, Owner owner) {
    for (std::size_t at = start; at < end; ++at) {
      if (tokens_[at].kind == JsToken::Kind::word && text(at - 1) != "." && text(at) != "as") owners_[text(at)] = owner;
    }
  }

  void bind_import(std::size_t at) {
    const std::size_t from = next("from", at);
    if (!is_string(at + 1) && is_string(from + 1)) bind(at + 1, from, owner_of_module(tokens_[from + 1].unquoted()));
  }

  void bind_variable(std::size_t at) {
    const bool is_pattern = text(at + 1) == "{";
    const std::size_t end = is_pattern ? next("}", at + 1) + 1 : at + 2;
    const std::size_t sign = text(end) == ":" ? next("=", end) : end;
    if (text(sign) != "=") return;
    const Reference value = reference_at(sign + (text(sign + 1) == "await" ? 2 : 1));
    // What a call gives is the file's own.
    bind(at + 1, end, text(value.end) == "(" ? Owner::file : value.owner);
  }

  bool is_function_at(std::size_t at) const {
    const std::size_t after = text(at) == "(" ? next(")", at) + 1 : at + 1;
    return text(at) == "function" || text(at) == "async" || (text(after) == "=" && text(after + 1) == ">");
  }

  void note_write(std::size_t at) {
    static constexpr std::array k_writers{"assign", "set", "defineProperty", "defineProperties", "setPrototypeOf"};
    static constexpr std::array k_mockers{"method", "spyOn", "stub", "replace"};
    const Reference target = reference_at(at);
    if (target.owner == Owner::file || target.end >= tokens_.size()) return;
    const bool is_argument = text(at - 1) == "(" && text(at - 3) == "." && text(target.end) == ",";
    const bool is_written = is_argument && base::contains(k_writers, text(at - 2));
    const bool is_declared = base::contains(std::array{"const", "let", "var", "{", ","}, text(at - 1));
    const bool is_type = text(at - 1) == ":" || (text(at - 1) == "|" && text(at - 2) != "|");
    const bool is_assigned =
        is_assignment_sign(tokens_, target.end) && !is_type && (target.has_members || !is_declared);
    if (target.owner == Owner::runner) {
      if (is_written || is_assigned || (is_argument && base::contains(k_mockers, text(at - 2)))) ++found_.with_runner;
    } else if (is_written || is_assigned) {
      const auto [entry, is_first] = replaced_.emplace(std::string_view(text(at).begin(), text(target.end - 1).end()),
                                                       !has_tests_ || is_function_at(target.end + 1));
      if (!is_first && has_tests_) entry->second = false;
    }
  }

  std::span<const JsToken> tokens_;
  std::map<std::string_view, Owner> owners_;
  bool has_tests_ = false;
  // Whether each is left replaced.
  std::map<std::string_view, bool> replaced_;
  Tampering found_;
};

}  // namespace

Tampering find_tampering(std::span<const JsToken> tokens) { return TamperingFinder(tokens).find(); }

bool is_assignment_sign(std::span<const JsToken> tokens, std::size_t at) {
  if (at == 0 || at + 1 >= tokens.size() || tokens[at].text != "=") return false;
  return !base::contains(std::array{"=", "!", "<", ">"}, tokens[at - 1].text) && tokens[at + 1].text != "=" &&
         tokens[at + 1].text != ">";
}

}  // namespace proofgate::ecosystems::javascript
