#include "source/remote.hpp"

#include <re2/re2.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/redaction.hpp"
#include "source/refs.hpp"

namespace proofgate::source {
namespace {

constexpr int k_max_requests = 6;
constexpr std::chrono::seconds k_max_rate_limit_wait{5};

// GitHub asks for a password for a missing repository and a private one alike. Git has no exit code for either.
bool seems_absent(const HostAnswer& answer) {
  static const RE2 absent(
      "not found|could not read (?:Username|Password)|Authentication failed|does not appear to be a git");
  return RE2::PartialMatch(answer.git.errors, absent);
}

std::string silence_of(const std::string& url) {
  return fmt::format(
      "{} did not answer in time. Try again. If it lasts, check this machine's network, its proxy and "
      "PROOFGATE_GIT_MIRROR.",
      url);
}

std::string when_to_retry(const std::string& retry_after) {
  if (retry_after.empty()) return "in a minute";
  if (const auto seconds = base::parse_number<unsigned>(retry_after)) return fmt::format("in {} s", *seconds);
  return "after " + base::printable(base::head(retry_after, 40));
}

}  // namespace

HostAnswer HostAnswer::read(base::ProcessResult traced) {
  static const RE2 status_line(R"(<= Recv header: HTTP/[\d.]+ (\d{3}).*)", RE2::Latin1);
  static const RE2 header(R"((?i)<= Recv header: (location|retry-after):\s*(.*))", RE2::Latin1);
  HostAnswer answer{std::move(traced)};
  const std::string errors = std::exchange(answer.git.errors, {});
  for (const std::string_view line : base::lines(errors)) {
    std::string name;
    std::string value;
    if (RE2::FullMatch(line, status_line, &answer.status)) {
      answer.location = answer.retry_after = "";
    } else if (RE2::FullMatch(line, header, &name, &value)) {
      (base::ascii_lower(name) == "location" ? answer.location : answer.retry_after) = value;
    } else if (!line.starts_with("== ") && !line.starts_with("=> ") && !line.starts_with("<= ")) {
      answer.git.errors.append(line) += '\n';
    }
  }
  return answer;
}

std::string Remote::cache_name() const {
  return base::sha256_hex(address_).substr(0, 16) + (may_log_in_ ? "-login" : "");
}

HostAnswer Remote::ask(const std::function<base::Command(const std::string&)>& make, const base::Deadline& deadline) {
  bool has_waited = false;
  for (int count = 1;; ++count) {
    HostAnswer answer = ask_once(make(address()), deadline);
    if (answer.git.ok() || count == k_max_requests) return answer;
    if (answer.limits_rate()) {
      const auto seconds = base::parse_number<unsigned>(answer.retry_after);
      const std::chrono::seconds wait(seconds.value_or(0));
      if (!seconds || has_waited || wait > k_max_rate_limit_wait || wait >= deadline.remaining()) return answer;
      deadline.sleep(wait);
      has_waited = true;
    } else if (!follow_rename(answer)) {
      // A login that lacks the right gets 403 or 404.
      const bool is_refused = answer.status == 401 || (login_ && (answer.status == 403 || answer.status == 404));
      if (!is_refused || !take_next_login(deadline)) return answer;
    }
  }
}

HostAnswer Remote::ask_once(base::Command command, const base::Deadline& deadline) const {
  if (login_) login_->give_to(command, address());
  if (!may_log_in_) withhold_logins(command, address());
  // Git shows a response's headers in no other way.
  for (const char* name : {"GIT_TRACE_CURL", "GIT_TRACE_CURL_NO_DATA", "GIT_TRACE_BARE"})
    command.environment[name] = "1";
  try {
    HostAnswer answer = HostAnswer::read(base::run_process(command, deadline));
    // A host may repeat what it was sent.
    if (login_ && !login_->secret.empty())
      RE2::GlobalReplace(&answer.git.errors, RE2::QuoteMeta(login_->secret), "[REDACTED]");
    return answer;
  } catch (const base::TimedOut&) {
    throw SilentHost(silence_of(url_));
  }
}

bool Remote::take_next_login(const base::Deadline& deadline) {
  if (!may_log_in_) return false;
  auto next = std::exchange(has_tried_token_, true) ? std::nullopt : Login::from_environment();
  if (!next && !std::exchange(has_tried_helpers_, true)) next = Login::from_helpers(address(), deadline);
  if (!next || (login_ && login_->secret == next->secret)) return false;
  login_ = std::move(next);
  return true;
}

// Git follows redirects by itself only while it has no login.
bool Remote::follow_rename(const HostAnswer& answer) {
  const std::string origin = origin_of(address_);
  const std::string target = answer.location.starts_with('/') ? origin + answer.location : answer.location;
  if (answer.status / 100 != 3 || !target.starts_with(origin + "/") || !target.contains("/info/refs")) return false;
  renamed_ = target.substr(0, target.rfind("/info/refs"));
  return true;
}

void Remote::throw_failure(const HostAnswer& answer) const {
  using evidence::Inconclusive;
  using evidence::Reason;
  static const RE2 no_commit("(?:not our ref|unadvertised object) ([[:xdigit:]]{40})");
  const std::string said = evidence::redact(answer.git.complaint());
  if (std::string commit; RE2::PartialMatch(answer.git.errors, no_commit, &commit))
    throw_commit_not_found(commit, url_);
  if (answer.limits_rate()) {
    throw Inconclusive(Reason::source_unavailable, "The host of {} has had too many requests (HTTP {}). Try again {}.",
                       url_, answer.status, when_to_retry(answer.retry_after));
  }
  if (answer.status == 403) {
    throw Inconclusive(Reason::source_unavailable, "Access to {} is forbidden (HTTP 403). {} git says: {}", url_,
                       login_ ? fmt::format("Let {} read the repository's contents, and authorize it for single "
                                            "sign-on if the owner asks for that.",
                                            login_->description)
                              : "Check whether the repository is disabled, or a proxy or an allow list is in the way.",
                       said);
  }
  if (answer.status / 100 == 3 && login_) {
    throw Inconclusive(Reason::source_unavailable,
                       "{} redirects to another host, which gets no login. Verify a clone on your own machine.", url_);
  }
  if (seems_absent(answer)) {
    const std::string advice =
        login_        ? fmt::format("and that {} is valid and may read it", login_->description)
        : may_log_in_ ? "or log in where Proofgate runs: set GH_TOKEN, or run `gh auth setup-git`"
                      : "or verify it on your own machine. A server reads private repositories only for token "
                        "holders, and if its operator has set server.private_repositories";
    throw Inconclusive(Reason::ref_not_found, "{} does not exist or is private. Check the spelling, {}.", url_, advice);
  }
  if (answer.git.errors.contains("Operation too slow"))
    throw Inconclusive(Reason::source_unavailable, "{}", silence_of(url_));
  throw Inconclusive(Reason::source_unavailable,
                     "{} cannot be reached; check this machine's network, and try again. git says: {}", url_, said);
}

}  // namespace proofgate::source
