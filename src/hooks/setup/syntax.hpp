#pragma once

#include <vector>

#include "base/json.hpp"

namespace proofgate::hooks {

// Member names, and indexes of lists in decimal.
using KeyPath = std::vector<std::string>;

// Puts `text` in place of the bytes from `begin` to `end`.
struct Splice {
  std::size_t begin;
  std::size_t end;
  std::string text;
};

// Splices that are made together, the last in the text first.
using Rewrite = std::vector<Splice>;

// A file format, as far as editing it in place needs. Rewrites are proposals, best first: the caller reads each result
// back, and takes the first that means what it should.
struct Syntax {
  // Throws base::UsageError.
  Json (*parse)(std::string_view text);
  // The parent of `path` exists, and `path` may.
  std::vector<Rewrite> (*set)(std::string_view text, const KeyPath& path, const Json& value);
  std::vector<Rewrite> (*erase)(std::string_view text, const KeyPath& path);
  // What a file that is missing or blank starts from.
  std::string_view blank;
};

extern const Syntax k_json;
extern const Syntax k_json_with_comments;
extern const Syntax k_toml;

}  // namespace proofgate::hooks
