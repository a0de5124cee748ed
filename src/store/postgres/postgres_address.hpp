#pragma once

#include <string>

namespace proofgate::store {

class PostgresAddress {
 public:
  // Throws base::UsageError, whose message never repeats the URL: it may hold a password.
  explicit PostgresAddress(std::string_view url);

  const std::string& url() const { return url_; }
  // For people, with no password.
  const std::string& description() const { return description_; }

 private:
  std::string url_;
  std::string description_;
};

}  // namespace proofgate::store
