#pragma once

#include <functional>

#include "source/login.hpp"

namespace proofgate::source {

// What git learnt in one request to a host.
struct HostAnswer {
  base::ProcessResult git;
  // Of the last HTTP response, if there was one.
  int status = 0;
  std::string location;
  std::string retry_after;

  // Takes the trace of the HTTP headers out of git's errors.
  static HostAnswer read(base::ProcessResult traced);
  bool limits_rate() const { return status == 429 || (status == 403 && !retry_after.empty()); }
};

// The deadline passed while the host had the word.
class SilentHost : public base::TimedOut {
 public:
  explicit SilentHost(const std::string& message) : message_(std::make_shared<std::string>(message)) {}
  const char* what() const noexcept override { return message_->c_str(); }

 private:
  // Shared, since copying an exception must not throw.
  std::shared_ptr<const std::string> message_;
};

// A repository on GitHub or the mirror. Requests go without a login, until the host asks for one.
class Remote {
 public:
  // It is read from `address`, and named as `url`.
  Remote(std::string url, std::string address, bool may_log_in)
      : url_(std::move(url)), address_(std::move(address)), may_log_in_(may_log_in) {}

  const std::string& url() const { return url_; }
  // Differs between hosts, repositories, and callers with and without the right to log in.
  std::string cache_name() const;

  // Runs the git command that `make` gives for an address: again with a login, under a new name, or after a short wait.
  HostAnswer ask(const std::function<base::Command(const std::string&)>& make, const base::Deadline& deadline);
  // As evidence::Inconclusive, with the cause and the next step.
  [[noreturn]] void throw_failure(const HostAnswer& answer) const;

 private:
  HostAnswer ask_once(base::Command command, const base::Deadline& deadline) const;
  bool take_next_login(const base::Deadline& deadline);
  bool follow_rename(const HostAnswer& answer);
  const std::string& address() const { return renamed_.empty() ? address_ : renamed_; }

  std::string url_;
  std::string address_;
  bool may_log_in_;
  std::string renamed_;
  std::optional<Login> login_;
  bool has_tried_token_ = false;
  bool has_tried_helpers_ = false;
};

}  // namespace proofgate::source
