#pragma once

#include <map>

#include "source/git.hpp"

namespace proofgate::source {

// Reads many files with one process for each repository.
class ObjectBatch {
 public:
  // `object` is an id, or COMMIT:PATH. The repository must outlive the batch.
  void ask(std::string key, const Git& git, std::string_view object);
  // By key, the content of those that are files. Throws evidence::Inconclusive when there is more than `max_bytes`.
  std::map<std::string, std::string> read(std::uint64_t max_bytes, const base::Deadline& deadline) const;

 private:
  struct Questions {
    std::vector<std::string> keys;
    std::string input;
  };

  std::map<const Git*, Questions> questions_;
};

}  // namespace proofgate::source
