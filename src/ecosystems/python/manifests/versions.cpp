#include "ecosystems/python/manifests/versions.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::ecosystems::python {
namespace {

struct Clause {
  std::string comparison;
  std::string version;
};
using Clauses = std::vector<Clause>;

std::vector<int> release_of(std::string_view version) {
  static const RE2 next_number(R"(\.?(\d{1,9}))");
  std::vector<int> numbers;
  re2::StringPiece rest(version.data(), version.size());
  for (int number = 0; RE2::Consume(&rest, next_number, &number);) numbers.push_back(number);
  return numbers;
}

// The first release past those that ^, ~ or ~= admit.
std::string upper_bound_of(const Clause& clause) {
  std::vector<int> numbers = release_of(clause.version);
  std::size_t kept = clause.comparison == "~" ? 2 : numbers.size() - 1;
  if (clause.comparison == "^")
    kept = static_cast<std::size_t>(std::ranges::find_if(numbers, std::identity()) - numbers.begin()) + 1;
  numbers.resize(std::clamp<std::size_t>(kept, 1, numbers.size()));
  ++numbers.back();
  return fmt::format("{}", fmt::join(numbers, "."));
}

std::vector<Clauses> alternatives_of(std::string_view constraint) {
  static const RE2 next_clause(R"((===|[<>=!~]=|[<>=^~]|)\s*v?(\d[\w.*+!-]*))");
  std::vector<Clauses> alternatives;
  for (const std::string_view text : base::split(constraint, '|')) {
    if (text.empty() && !alternatives.empty()) continue;
    Clauses& clauses = alternatives.emplace_back();
    re2::StringPiece rest(text.data(), text.size());
    for (Clause clause; RE2::FindAndConsume(&rest, next_clause, &clause.comparison, &clause.version);) {
      if (clause.comparison.empty() || clause.comparison == "=") clause.comparison = "==";
      if (clause.comparison != "==" && clause.comparison != "!=" && clause.version.ends_with(".*"))
        clause.version.resize(clause.version.size() - 2);
      if (clause.comparison == "^" || clause.comparison.starts_with('~')) {
        clauses.insert(clauses.end(), {{">=", clause.version}, {"<", upper_bound_of(clause)}});
      } else {
        clauses.push_back(clause);
      }
    }
  }
  return alternatives;
}

bool meets(std::vector<int> release, const Clause& clause) {
  std::vector<int> bound = release_of(clause.version);
  if (!clause.version.ends_with('*')) bound.resize(std::max(bound.size(), release.size()));
  release.resize(bound.size());
  if (release == bound) return clause.comparison.ends_with('=') && clause.comparison != "!=";
  return clause.comparison == "!=" || clause.comparison.starts_with(release < bound ? '<' : '>');
}

}  // namespace

bool admits(std::string_view constraint, const std::vector<int>& release) {
  return std::ranges::any_of(alternatives_of(constraint), [&](const Clauses& clauses) {
    return std::ranges::all_of(clauses, [&](const Clause& clause) { return meets(release, clause); });
  });
}

std::string standard_specifiers(std::string_view constraint) {
  const auto alternatives = alternatives_of(constraint);
  std::vector<std::string> texts;
  for (const Clause& clause : alternatives.back()) texts.push_back(clause.comparison + clause.version);
  return fmt::format("{}", fmt::join(texts, ","));
}

std::string python_marker(std::string_view constraint) {
  std::vector<std::string> alternatives;
  for (const Clauses& clauses : alternatives_of(constraint)) {
    if (clauses.empty()) return "";
    std::vector<std::string> texts;
    for (const auto& [comparison, version] : clauses) {
      texts.push_back(
          fmt::format("python{}_version {} '{}'", release_of(version).size() > 2 ? "_full" : "", comparison, version));
    }
    alternatives.push_back(fmt::format("{}", fmt::join(texts, " and ")));
  }
  return fmt::format("{}", fmt::join(alternatives, " or "));
}

}  // namespace proofgate::ecosystems::python
