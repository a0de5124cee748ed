#include "ecosystems/rust/test_results.hpp"

#include "base/text.hpp"
#include "ecosystems/rust/toml.hpp"
#include "results/report_reader.hpp"

namespace proofgate::ecosystems::rust {
namespace {

using results::Outcome;
using results::TestResult;

// The harness's output from "running N tests" to its summary.
struct HarnessRun {
  std::int64_t announced = 0;
  std::string file;
  // By the names that the harness gives.
  std::map<std::string, TestResult> results;
  // What is printed from here on is the tests' own output.
  bool is_past_results = false;
  // The test whose outcome is still to come, or whose output this is.
  std::string current;
};

class HarnessReader final : public results::PrintedResultsReader {
 public:
  HarnessReader(results::Sink sink, TargetPlacer place, std::string root)
      : sink_(std::move(sink)), place_(std::move(place)), root_(std::move(root)) {}

  std::optional<std::string> read_line(evidence::Stream /*stream*/, std::string_view line) override {
    if (line.contains("test result: ") && read_summary(line)) return std::nullopt;
    if (!runs_.empty() && runs_.back().is_past_results) {
      read_failure_output(line, runs_.back());
    } else if (!read_start(line) && !runs_.empty()) {
      read_outcome(line, runs_.back());
    }
    return std::nullopt;
  }

  std::string finish() override {
    for (HarnessRun& run : std::exchange(runs_, {})) give_unfinished(run);
    give_doc_tests();
    return "";
  }

  std::optional<evidence::TestSource> source() const override {
    return was_heard_ ? std::optional(evidence::TestSource::text) : std::nullopt;
  }

  evidence::TestCounts unnamed() const override { return unnamed_; }

 private:
  // Past this, a run is taken to have ended without its summary.
  static constexpr std::size_t k_max_open_runs = 64;

  bool read_start(std::string_view line) {
    static const RE2 program(R"( +Running (?:unittests )?(\S.*) \((?:.*/)?([^/]+)-[0-9a-f]{16}\))");
    static const RE2 start(R"(running (\d{1,9}) tests?)");
    std::string path;
    std::string crate;
    std::int64_t announced = 0;
    if (line.starts_with("   Doc-tests ")) {
      if (runs_.empty()) give_doc_tests();
      file_.clear();
    } else if (line.starts_with(' ') && RE2::FullMatch(line, program, &path, &crate)) {
      file_ = place_(path, crate);
    } else if (line.starts_with("running ") && RE2::FullMatch(line, start, &announced)) {
      if (runs_.size() == k_max_open_runs) finish();
      runs_.push_back({announced, file_});
      was_heard_ = true;
    } else {
      return false;
    }
    return true;
  }

  static void read_outcome(std::string_view line, HarnessRun& run) {
    static const RE2 named(R"(test (.+?)(?: - (?:should panic|compile fail|compile))? +\.\.\. (.*))");
    static const RE2 outcome(R"((ok|FAILED|ignored)(?:, .*| <[\d.]+s>)?)");
    std::string rest(line);
    if (line == "failures:" || line == "successes:") {
      run.is_past_results = true;
      run.current.clear();
      return;
    }
    // With one thread, what a test lets through stands between its name and its outcome.
    if (line.starts_with("test ")) RE2::FullMatch(line, named, &run.current, &rest);
    std::string word;
    if (run.current.empty() || !RE2::FullMatch(rest, outcome, &word)) return;
    run.results[std::exchange(run.current, {})].outcome = word == "ok"       ? Outcome::passed
                                                          : word == "FAILED" ? Outcome::failed
                                                                             : Outcome::skipped;
  }

  static void read_failure_output(std::string_view line, HarnessRun& run) {
    static const RE2 heading(R"(---- (.+) stdout ----)");
    // The thread's number differs from run to run.
    static const RE2 thread(R"(^(thread '.*') \(\d+\)( panicked))");
    if (line == "failures:" || line == "successes:") {
      run.current.clear();
    } else if (line.starts_with("---- ") && RE2::FullMatch(line, heading, &run.current)) {
      // The terse format names no test before.
      run.results.try_emplace(run.current, TestResult{.outcome = Outcome::failed});
    } else if (!run.current.empty() && !line.starts_with("note: run with `RUST_BACKTRACE")) {
      std::string text = std::string(line) + "\n";
      RE2::Replace(&text, thread, R"(\1\2)");
      results::append_to_message(run.results[run.current].message, text);
    }
  }

  // It counts only if it sums up the run that is open: a test's own output may hold another's.
  bool read_summary(std::string_view line) {
    static const RE2 summary(
        R"(test result: \w+\. (\d{1,9}) passed; (\d{1,9}) failed; (\d{1,9}) ignored; (\d{1,9}) measured)");
    evidence::TestCounts counts;
    std::int64_t measured = 0;
    if (runs_.empty() ||
        !RE2::PartialMatch(line, summary, &counts.passed, &counts.failed, &counts.skipped, &measured) ||
        counts.ran() + counts.skipped + measured != runs_.back().announced)
      return false;
    give(runs_.back(), counts);
    runs_.pop_back();
    return true;
  }

  // The summary says how many, and a name only says which.
  void give(HarnessRun& run, evidence::TestCounts left) {
    static const RE2 doc_test(R"((.+?) - (?:(.+) )?\(line (\d{1,9})\))");
    for (auto& [name, result] : run.results) {
      std::int64_t& count = result.outcome == Outcome::passed   ? left.passed
                            : result.outcome == Outcome::failed ? left.failed
                                                                : left.skipped;
      if (count == 0) continue;
      --count;
      std::string item;
      if (int line = 0; RE2::FullMatch(name, doc_test, &result.file, &item, &line)) {
        result.file = source::read_folder(path_below(root_, result.file)).value_or(result.file);
        doc_tests_[{result.file, item}].emplace(line, result);
      } else {
        sink_({name, run.file, result.outcome, std::nullopt, std::move(result.message)});
      }
    }
    unnamed_ += left;
  }

  // A test that calls exit(0) ends its program, and Cargo takes that for success.
  void give_unfinished(HarnessRun& run) {
    evidence::TestCounts counts;
    for (const auto& [name, result] : run.results) results::count(result.outcome, counts);
    const std::int64_t missing = run.announced - counts.ran() - counts.skipped;
    give(run, counts);
    if (missing <= 0) return;
    sink_({"(the test program ended early)", run.file, Outcome::failed, std::nullopt,
           fmt::format("{} of its {} tests gave no result. Look for a crash, or for code that ends the process.",
                       missing, run.announced)});
  }

  // Their names hold line numbers, which any edit above them changes. Their order within an item stays.
  void give_doc_tests() {
    for (auto& [place, by_line] : std::exchange(doc_tests_, {})) {
      int number = 0;
      for (auto& [line, result] : by_line) {
        result.name = fmt::format("{} (doc test {})", place.second.empty() ? place.first : place.second, ++number);
        sink_(std::move(result));
      }
    }
  }

  results::Sink sink_;
  TargetPlacer place_;
  std::string root_;
  std::string file_;
  // More than one while a test runs a harness of its own, or after a program ended early.
  std::vector<HarnessRun> runs_;
  // By file and item.
  std::map<std::pair<std::string, std::string>, std::multimap<int, TestResult>> doc_tests_;
  evidence::TestCounts unnamed_;
  bool was_heard_ = false;
};

}  // namespace

TargetPlacer target_placer(const Workspace& workspace, std::function<bool(const std::string&)> is_file) {
  // Cargo runs the packages in the order of their names.
  std::map<std::string, std::string> folders;
  for (const std::string& folder : workspace.members) {
    if (const auto name = base::string_member(base::member(workspace.manifests.at(folder), "package"), "name"))
      folders[*name] = folder;
  }
  return [folders, is_file = std::move(is_file), placed = std::set<std::string>(), current = std::string()](
             const std::string& path, const std::string& crate) mutable {
    std::vector<std::string> candidates;
    for (const auto& [name, folder] : folders) {
      if (is_file(path_below(folder, path))) candidates.push_back(name);
    }
    if (candidates.empty()) return path;
    auto found = std::ranges::find(candidates, variable_word(crate), variable_word);
    if (found == candidates.end() || path.starts_with("tests/")) {
      found = std::ranges::find_if(candidates, [&](const std::string& name) {
        return name >= current && !placed.contains(path_below(folders.at(name), path));
      });
    }
    current = found == candidates.end() ? candidates.front() : *found;
    return *placed.insert(path_below(folders.at(current), path)).first;
  };
}

std::unique_ptr<results::PrintedResultsReader> make_results_reader(results::Sink sink, TargetPlacer place,
                                                                   std::string root) {
  return std::make_unique<HarnessReader>(std::move(sink), std::move(place), std::move(root));
}

}  // namespace proofgate::ecosystems::rust
