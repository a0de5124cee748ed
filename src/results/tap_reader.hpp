#pragma once

#include <vector>

#include "results/report_reader.hpp"

namespace proofgate::results {

// TAP 12 to 14, with subtests that are announced by a comment or enclosed in braces. A point that sums up subtests is
// a suite, and gives a result only if it failed and none of them did. Lines that are not TAP are passed over.
class TapReader final : public LineReportReader {
 public:
  explicit TapReader(Sink sink) : sink_(std::move(sink)) {}

  void read_line(std::string_view line) override;

  // Without a plan, the points may be chance lines of other output.
  bool has_plan() const { return has_plan_; }

 private:
  struct Suite {
    std::size_t indent = 0;
    std::string full_name;
    // The point before the brace.
    std::optional<TestResult> opening;
    bool has_results = false;
    bool has_failure = false;
  };

  void finish_lines() override;
  bool read_diagnostic(std::size_t indent, std::string_view text);
  void read_announcement(std::size_t indent, std::string_view name);
  void read_point(std::size_t indent, bool is_ok, std::string_view description);
  void enter(std::size_t indent, std::string_view name);
  // Returns what the suites that it left held.
  Suite leave_down_to(std::size_t indent);
  void give(TestResult result);
  void give_pending();

  Sink sink_;
  // The first is the top level.
  std::vector<Suite> suites_{1};
  std::optional<std::string> announced_;
  // The last point, whose diagnostics may follow.
  std::optional<TestResult> pending_;
  bool pending_opens_suite_ = false;
  bool may_start_yaml_ = false;
  std::optional<std::size_t> yaml_indent_;
  bool has_plan_ = false;
};

}  // namespace proofgate::results
