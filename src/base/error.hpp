#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace proofgate::base {

// A failure whose message is written for the user: the cause, then the next step.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The caller's arguments or input are wrong, so trying again unchanged cannot help.
class UsageError : public Error {
 public:
  using Error::Error;
};

[[noreturn]] inline void throw_errno(std::string_view what, int number = errno) {
  throw Error(fmt::format("{}: {}", what, std::generic_category().message(number)));
}

}  // namespace proofgate::base
