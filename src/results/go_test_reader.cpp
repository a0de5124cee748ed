#include "results/go_test_reader.hpp"

#include <re2/re2.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "results/report_reader.hpp"

namespace proofgate::results {
namespace {

// Of the packages and tests that have started and not ended.
constexpr std::size_t k_max_open_entries = 20'000;
constexpr std::size_t k_max_open_message_bytes = 8 << 20;
constexpr std::size_t k_max_go_name_bytes = 1000;

std::optional<Outcome> go_outcome(std::string_view word) {
  if (word == "pass") return Outcome::passed;
  if (word == "fail") return Outcome::failed;
  return word == "skip" ? std::optional(Outcome::skipped) : std::nullopt;
}

bool is_go_progress(std::string_view output) {
  return output.starts_with("=== RUN ") || output.starts_with("=== PAUSE ") || output.starts_with("=== CONT ") ||
         output == "PASS\n";
}

class GoTestReader final : public PrintedResultsReader {
 public:
  GoTestReader(Sink sink, GoTestFinder find) : sink_(std::move(sink)), find_(std::move(find)) {}

  std::optional<std::string> read_line(evidence::Stream stream, std::string_view line) override {
    if (stream != evidence::Stream::output) return std::nullopt;
    const Json event = line.starts_with('{') ? base::json_or_null(line) : Json();
    const auto action = base::string_member(event, "Action");
    if (!action || !(event.contains("Package") || event.contains("ImportPath"))) {
      read_plain_line(line);
      return std::nullopt;
    }
    note_source(evidence::TestSource::report);
    std::string output = base::string_member(event, "Output").value_or("");
    read_event(*action, event, output);
    // Go cuts a long line into several events.
    append_to_message(unfinished_line_, is_go_progress(output) ? "" : output);
    const bool is_whole = output.ends_with('\n') || unfinished_line_.size() > k_max_read_message_bytes / 2;
    if (!is_whole || unfinished_line_.empty()) return "";
    if (!unfinished_line_.ends_with('\n')) unfinished_line_ += '\n';
    return std::exchange(unfinished_line_, {});
  }

  std::string finish() override {
    while (!open_.empty()) {
      const std::string package = open_.begin()->first.first;
      end_package(package, Outcome::skipped, "");
    }
    return std::exchange(unfinished_line_, {});
  }

  std::optional<evidence::TestSource> source() const override { return source_; }

 private:
  // A package, and one of its tests or none.
  using Key = std::pair<std::string, std::string>;
  struct Open {
    std::string message;
    bool is_paused = false;
    bool has_failed_test = false;
  };

  void note_source(evidence::TestSource source) {
    source_ = source_.value_or(source) == source ? source : evidence::TestSource::mixed;
  }

  void read_event(const std::string& action, const Json& event, std::string_view output) {
    const auto name_in = [&](const char* member) {
      return base::string_member(event, member).value_or("").substr(0, k_max_go_name_bytes);
    };
    const Key key{name_in(action == "build-output" ? "ImportPath" : "Package"), name_in("Test")};
    const auto outcome = go_outcome(action);
    if (outcome && key.second.empty()) {
      end_package(key.first, *outcome, name_in("FailedBuild"));
    } else if (outcome) {
      const Json& seconds = base::member(event, "Elapsed");
      end_test(key, *outcome, seconds.is_number() ? whole_milliseconds(1000 * seconds.get<double>()) : std::nullopt);
    } else if (Open* entry = find_open(key, action == "run" || key.second.empty())) {
      if (action == "pause" || action == "cont") entry->is_paused = action == "pause";
      if (!output.starts_with("=== ") && !base::trim(output).starts_with("--- ")) keep(output, *entry);
    }
  }

  Open* find_open(const Key& key, bool may_start) {
    if (may_start && open_.size() < k_max_open_entries) return &open_[key];
    const auto found = open_.find(key);
    return found == open_.end() ? nullptr : &found->second;
  }

  void keep(std::string_view output, Open& entry) {
    if (message_bytes_ > k_max_open_message_bytes) return;
    message_bytes_ -= entry.message.size();
    append_to_message(entry.message, output);
    message_bytes_ += entry.message.size();
  }

  std::optional<Open> close(const Key& key) {
    auto node = open_.extract(key);
    if (!node) return std::nullopt;
    message_bytes_ -= node.mapped().message.size();
    return std::move(node.mapped());
  }

  void end_test(const Key& key, Outcome outcome, std::optional<std::int64_t> duration_ms) {
    const bool was_unheard = open_.size() < k_max_open_entries && !open_.contains(key);
    std::string message = close(key).value_or(Open{}).message;
    const auto file = find_(key.first, base::cut(key.second, "/").first);
    if (outcome != Outcome::failed) {
      if (!was_unheard && file) sink_({key.second, *file, outcome, duration_ms});
      return;
    }
    if (Open* package = find_open({key.first, ""}, true)) package->has_failed_test = true;
    sink_({key.second, file.value_or(""), outcome, duration_ms, std::move(message)});
  }

  // A test that is still running then met a panic, a timeout or an exit. Go tells of no benchmark's end.
  void end_package(const std::string& name, Outcome outcome, const std::string& failed_build) {
    const auto next_test = [&] { return open_.upper_bound({name, ""}); };
    for (auto test = next_test(); test != open_.end() && test->first.first == name; test = next_test()) {
      const Key key = test->first;
      if (key.second.starts_with("Benchmark")) {
        close(key);
        continue;
      }
      keep("The test did not finish.\n", test->second);
      end_test(key, test->second.is_paused ? Outcome::skipped : Outcome::failed, std::nullopt);
    }
    const auto build = open_.find({failed_build, ""});
    const std::string build_output = build == open_.end() || failed_build == name ? "" : build->second.message;
    const Open package = close({name, ""}).value_or(Open{});
    if (outcome == Outcome::failed && !package.has_failed_test)
      sink_({name, find_(name, "").value_or(""), outcome, std::nullopt, build_output + package.message});
  }

  void read_plain_line(std::string_view line) {
    static const RE2 test(R"( *--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\))");
    static const RE2 package(R"((ok  |FAIL)\t(\S+)(?:\t[\d.]+s| \[\w+ failed\]).*)");
    std::string word;
    std::string name;
    if (RE2::FullMatch(line, test, &word, &name)) {
      note_source(evidence::TestSource::text);
      has_plain_failure_ = has_plain_failure_ || word == "FAIL";
      sink_({.name = name, .outcome = go_outcome(base::ascii_lower(word)).value_or(Outcome::failed)});
    } else if (RE2::FullMatch(line, package, &word, &name) && !std::exchange(has_plain_failure_, false) &&
               word == "FAIL" && !open_.contains({name, ""})) {
      note_source(evidence::TestSource::text);
      sink_({.name = name, .file = find_(name, "").value_or(""), .outcome = Outcome::failed});
    }
  }

  Sink sink_;
  GoTestFinder find_;
  std::map<Key, Open> open_;
  std::size_t message_bytes_ = 0;
  std::string unfinished_line_;
  bool has_plain_failure_ = false;
  std::optional<evidence::TestSource> source_;
};

}  // namespace

std::unique_ptr<PrintedResultsReader> make_go_test_reader(Sink sink, GoTestFinder find) {
  return std::make_unique<GoTestReader>(std::move(sink), std::move(find));
}

}  // namespace proofgate::results
