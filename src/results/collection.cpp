#include "results/collection.hpp"

#include <map>

#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "results/json_lines.hpp"

namespace proofgate::results {
namespace {

constexpr std::size_t k_max_name_units = 1000;
constexpr std::size_t k_max_message_units = 2000;
// Of all messages together, and the part of the listing that only failures may take.
constexpr std::size_t k_max_message_bytes = 2 << 20;
constexpr std::size_t k_bytes_kept_for_failures = 1 << 20;
constexpr std::size_t k_max_named_failures = 1000;
constexpr std::size_t k_max_shown_failures = 100;

// Cut last, so that no secret is cut before it is known for one.
std::string safe_result_text(std::string_view text, std::size_t max_units) {
  const std::string safe = evidence::redact(base::printable(text.substr(0, k_max_read_message_bytes)));
  return std::string(base::trim(base::head(safe, max_units)));
}

std::string safe_result_line(std::string_view text) {
  std::string line = safe_result_text(text, k_max_name_units);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

}  // namespace

std::vector<std::string> distinct_names(const std::vector<evidence::TestFailure>& failures) {
  std::map<std::string_view, std::set<std::string_view>> files_by_name;
  for (const auto& failure : failures) files_by_name[failure.name].insert(failure.file);
  std::map<std::string, int> uses;
  std::vector<std::string> names;
  for (const auto& failure : failures) {
    const bool needs_file = files_by_name[failure.name].size() > 1 && !failure.file.empty();
    const std::string name = needs_file ? fmt::format("{} ({})", failure.name, failure.file) : failure.name;
    const int number = ++uses[name];
    names.push_back(number == 1 ? name : fmt::format("{} ({})", name, number));
  }
  return names;
}

void Collection::add(TestResult result) {
  count(result.outcome, counts_);
  const bool is_failure = result.outcome == Outcome::failed;
  result.name = safe_result_line(result.name);
  result.file = safe_result_line(result.file);
  const bool keeps_message = is_failure && message_bytes_ < k_max_message_bytes;
  result.message = keeps_message ? safe_result_text(result.message, k_max_message_units) : "";
  message_bytes_ += result.message.size();
  std::string line = json_line(result);
  if (project_) line.insert(line.rfind('}'), fmt::format(R"(,"project":{})", *project_));
  if (lines_.size() + line.size() <= k_max_listing_bytes - (is_failure ? 0 : k_bytes_kept_for_failures)) lines_ += line;
  if (is_failure && failures_.size() < k_max_named_failures)
    failures_.push_back({std::move(result.name), std::move(result.file), std::move(result.message)});
}

void Collection::add(const Collection& other) {
  evidence::TestCounts sum = counts_;
  sum += other.counts_;
  JsonLinesReader([&](TestResult result) { add(std::move(result)); }).feed(other.lines_);
  counts_ = sum;
}

void Collection::note_source(evidence::TestSource source) {
  source_ = source_.value_or(source) == source ? source : evidence::TestSource::mixed;
}

std::string Collection::listing() const {
  std::vector<std::string_view> lines = base::lines(lines_);
  std::ranges::sort(lines);
  std::string sorted;
  sorted.reserve(lines_.size());
  for (const std::string_view line : lines) sorted.append(line) += '\n';
  return sorted;
}

void Collection::describe(evidence::Observations& observations) const {
  if (!source_) return;
  observations.tests = counts_;
  observations.test_source = source_;
  const std::vector<std::string> names = distinct_names(failures_);
  observations.failed_tests = {names.begin(), names.end()};
  observations.failures = failures_;
  std::ranges::stable_sort(observations.failures, {}, &evidence::TestFailure::file);
  observations.failures.resize(std::min(failures_.size(), k_max_shown_failures));
}

}  // namespace proofgate::results
