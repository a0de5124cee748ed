#include "results/tap_reader.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::results {
namespace {

std::string tap_unescaped(std::string_view text) {
  static const RE2 escape(R"(\\([\\#]))", RE2::Latin1);
  std::string plain(base::trim(text));
  if (plain.contains('\\')) RE2::GlobalReplace(&plain, escape, R"(\1)");
  return plain;
}

// Any other `#` is part of the name, as TAP 14 says.
TestResult tap_point(bool is_ok, std::string_view description) {
  static const RE2 directive(R"((?i)(?:^|\s)#\s*(?:skip|todo))", RE2::Latin1);
  static const RE2 time(R"((?:^|\s)# time=([\d.]+)(m?s)\s*$)", RE2::Latin1);
  TestResult result{.outcome = is_ok ? Outcome::passed : Outcome::failed};
  std::array<re2::StringPiece, 3> found;
  const auto cut_off = [&](const RE2& pattern, int groups) {
    if (!description.contains('#') ||
        !pattern.Match(description, 0, description.size(), RE2::UNANCHORED, found.data(), groups))
      return false;
    description = description.substr(0, found[0].data() - description.data());
    return true;
  };
  if (cut_off(time, 3)) {
    const double number = base::parse_number<double>({found[1].data(), found[1].size()}).value_or(-1);
    result.duration_ms = whole_milliseconds(found[2] == "s" ? number * 1000 : number);
  }
  if (cut_off(directive, 1)) result.outcome = Outcome::skipped;
  result.name = tap_unescaped(description);
  return result;
}

}  // namespace

void TapReader::read_line(std::string_view line) {
  static const RE2 point(R"((not )?ok(?:$| +(?:\d+(?:$| +))?(?:-(?:$| +))?))", RE2::Latin1);
  static const RE2 plan(R"(1\.\.\d+(?: *#.*)?)", RE2::Latin1);
  const std::string_view text = base::trim(line);
  if (text.empty()) return;
  const std::size_t indent = text.data() - line.data();
  if (read_diagnostic(indent, text)) return;
  re2::StringPiece rest(text);
  re2::StringPiece negation;
  if ((text.starts_with("ok") || text.starts_with("not ok")) && RE2::Consume(&rest, point, &negation)) {
    read_point(indent, negation.empty(), text.substr(text.size() - rest.size()));
  } else if (text.starts_with("# Subtest")) {
    read_announcement(indent, base::cut(text, ":").second);
  } else if (text.starts_with("1..") && RE2::FullMatch(text, plan)) {
    give_pending();
    has_plan_ = true;
  } else if (text.starts_with("Bail out!")) {
    give_pending();
    give({.name = "Bail out!", .outcome = Outcome::failed, .message = std::string(base::trim(text.substr(9)))});
  } else if (text == "}") {
    give_pending();
    leave_down_to(indent);
  } else if (text.starts_with('#') && pending_) {
    append_to_message(pending_->message, fmt::format("{}\n", base::trim(text.substr(1))));
  }
}

bool TapReader::read_diagnostic(std::size_t indent, std::string_view text) {
  if (std::exchange(may_start_yaml_, false) && text == "---") {
    yaml_indent_ = indent;
    return true;
  }
  if (!yaml_indent_) return false;
  const std::size_t start = *yaml_indent_;
  // A block that is never closed ends where its indentation does.
  if (indent < std::max<std::size_t>(start, 1) || (indent == start && text == "...")) {
    yaml_indent_.reset();
    give_pending();
    return text == "...";
  }
  if (!pending_) return true;
  if (const auto [key, value] = base::cut(text, ": "); indent == start && key == "duration_ms") {
    pending_->duration_ms = whole_milliseconds(base::parse_number<double>(value));
  } else if (indent == start && text == "type: 'suite'" && pending_->outcome != Outcome::failed) {
    // One of node:test's that is empty or skipped.
    pending_.reset();
  } else if (pending_->outcome == Outcome::failed) {
    append_to_message(pending_->message, fmt::format("{:{}}{}\n", "", indent - start, text));
  }
  return true;
}

// TAP 14 puts the comment before the indented lines, and older producers make it the first of them.
void TapReader::read_announcement(std::size_t indent, std::string_view name) {
  give_pending();
  const std::string plain = tap_unescaped(name);
  if (indent > suites_.back().indent && !announced_) return enter(indent, plain);
  if (indent > suites_.back().indent) enter(indent, *announced_);
  leave_down_to(indent);
  announced_ = plain;
}

void TapReader::read_point(std::size_t indent, bool is_ok, std::string_view description) {
  give_pending();
  const bool is_first_in_braces = suites_.back().opening && !suites_.back().has_results;
  if (is_first_in_braces && indent > suites_.back().indent) suites_.back().indent = indent;
  if (indent > suites_.back().indent) enter(indent, announced_.value_or(""));
  announced_.reset();
  const Suite left = leave_down_to(indent);
  may_start_yaml_ = true;
  pending_opens_suite_ = description.ends_with(" {");
  TestResult result = tap_point(is_ok, description.substr(0, description.size() - (pending_opens_suite_ ? 2 : 0)));
  if (left.has_results && (left.has_failure || result.outcome != Outcome::failed)) return;
  std::string full_name = suites_.back().full_name;
  append_to_name(full_name, result.name);
  result.name = std::move(full_name);
  pending_ = std::move(result);
}

void TapReader::enter(std::size_t indent, std::string_view name) {
  if (suites_.size() == k_max_nesting) return;
  Suite suite{indent, suites_.back().full_name};
  append_to_name(suite.full_name, name);
  suites_.push_back(std::move(suite));
}

TapReader::Suite TapReader::leave_down_to(std::size_t indent) {
  Suite held;
  while (suites_.back().indent > indent) {
    Suite suite = std::move(suites_.back());
    suites_.pop_back();
    suites_.back().has_results |= suite.has_results;
    suites_.back().has_failure |= suite.has_failure;
    if (!suite.opening) {
      held = std::move(suite);
    } else if (suite.opening->outcome == Outcome::failed && !suite.has_failure) {
      give(std::move(*suite.opening));
    }
  }
  return held;
}

void TapReader::give(TestResult result) {
  suites_.back().has_results = true;
  suites_.back().has_failure |= result.outcome == Outcome::failed;
  if (result.outcome != Outcome::failed) result.message.clear();
  sink_(std::move(result));
}

void TapReader::give_pending() {
  auto result = std::exchange(pending_, std::nullopt);
  if (!result) return;
  if (!pending_opens_suite_ || suites_.size() == k_max_nesting) return give(std::move(*result));
  suites_.push_back({suites_.back().indent + 1, result->name, result});
}

void TapReader::finish_lines() {
  give_pending();
  leave_down_to(0);
}

}  // namespace proofgate::results
