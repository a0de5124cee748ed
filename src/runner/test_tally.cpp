#include "runner/test_tally.hpp"

#include <fmt/ranges.h>

#include "results/outcome_hash.hpp"
#include "results/report_folder.hpp"
#include "results/text_reader.hpp"

namespace proofgate::runner {
namespace {

class BothReaders final : public ecosystems::OutputReader {
 public:
  explicit BothReaders(ecosystems::OutputReader& other) : other_(other) {}

  void read_line(std::string_view line) override {
    other_.read_line(line);
    text_.read_line(line);
  }
  void finish(results::Collection& collection) { text_.finish(collection); }

 private:
  ecosystems::OutputReader& other_;
  results::TextReader text_;
};

}  // namespace

int TestTally::record(sandbox::Sandbox& sandbox, sandbox::Job job, const ecosystems::Project& project,
                      ecosystems::OutputReader& reader, const base::Deadline& deadline) {
  job.environment["PROOFGATE_REPORTS"] = sandbox::k_reports_folder;
  std::optional<BothReaders> readers(std::in_place, reader);
  const auto printed = project.results_reader([&](results::TestResult result) { collection_.add(std::move(result)); });
  const int exit_code = transcript_.record(sandbox, job, *readers, deadline, printed.get());
  const auto source = printed ? printed->source() : std::nullopt;
  if (source) {
    collection_.note_source(*source);
    collection_.add_counts(printed->unnamed());
  }
  const auto reports = results::list_reports(sandbox.reports_folder());
  if (reports.empty() && !source) readers->finish(collection_);
  // What was read from the text may be as large as the reports.
  readers.reset();
  for (const std::string& complaint : results::take_reports(reports, collection_, deadline))
    transcript_.note("A test report is damaged. " + complaint);
  return exit_code;
}

std::string TestTally::seal(evidence::Report& report) {
  std::string listing = std::exchange(collection_, {}).listing();
  if (const auto artifact = results::outcome_artifact(listing)) report.artifacts.push_back(*artifact);
  return listing;
}

std::string ignored_failures_text(std::int64_t failed, const evidence::Observations& observations) {
  const std::string why = fmt::format(
      "{} failed, and the test script exited 0 all the same. Mend {}, and let the script pass the runner's exit code "
      "on: look for a pipe, `;` or `|| true`.",
      failed == 1 ? "1 test" : fmt::format("{} tests", failed), failed == 1 ? "it" : "them");
  return fmt::format("{}\n{}", why, fmt::join(observations.failed_tests, "\n"));
}

}  // namespace proofgate::runner
