#pragma once

#include "support/commits.hpp"

namespace proofgate::test {

// The files of an npm project with these scripts, in a folder.
inline Files npm_project(const std::string& folder, const std::string& scripts = R"("test": "node --test")") {
  return {{source::path_below(folder, "package.json"), R"({"scripts": {)" + scripts + "}}"},
          {source::path_below(folder, "package-lock.json"), R"({"lockfileVersion": 3, "packages": {}})"}};
}

inline Files joined(std::vector<Files> parts) {
  Files all;
  for (Files& part : parts) all.merge(part);
  return all;
}

}  // namespace proofgate::test
