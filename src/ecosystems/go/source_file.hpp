#pragma once

#include <string>
#include <vector>

namespace proofgate::ecosystems::go {

// The start of a Go file. Its parts point into the file's text.
struct FileHead {
  // The lines that say in which builds it takes part, each with its line feed.
  std::string constraints;
  // Up to the end of the package clause.
  std::string_view preamble;
  struct Import {
    // Empty for the package's own.
    std::string_view name;
    std::string_view path;
  };
  std::vector<Import> imports;
  std::string_view rest;
};

FileHead read_file_head(std::string_view code);

// The functions that `go test` may run.
std::vector<std::string> test_functions_in(std::string_view code);

}  // namespace proofgate::ecosystems::go
