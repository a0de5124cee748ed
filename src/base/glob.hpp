#pragma once

#include <re2/re2.h>

#include <string>

namespace proofgate::base {

// Matches whole paths against *, **, ?, [a-z] and {a,b}, in linear time.
class Glob {
 public:
  explicit Glob(std::string_view pattern);

  // False for a pattern whose brackets do not pair.
  bool is_valid() const { return expression_.ok(); }
  bool matches(std::string_view path) const { return RE2::FullMatch(path, expression_); }

 private:
  RE2 expression_;
};

}  // namespace proofgate::base
