#pragma once

#include "ecosystems/tree_files.hpp"

namespace proofgate::ecosystems {

// What may be a path or a part of one in a file of any language: the words that touch a quote, and all words where
// the language needs no quotes. They point into the text.
std::set<std::string_view> path_words(const std::string& path, std::string_view text);

// Finds which of some files a word may mean. Programs put their paths together as they run, so the end of a path is
// enough. It keeps using the set.
class NamedFiles {
 public:
  explicit NamedFiles(const Paths& files);

  // `add.json`, `../golden/add.txt`, or `./add` for a file of JSON.
  Paths files(std::string_view word) const;
  // `golden`, `golden/*.txt` or `golden/case-`. A folder that holds `user` only leads the way to something else.
  Paths folders(std::string_view word, const std::string& user) const;
  // `.expected.json` or `*.txt`, beside `user`.
  Paths files_ending_in(std::string_view word, const std::string& user) const;
  Paths files_in(const std::string& folder) const;

 private:
  const Paths& files_;
  std::multimap<std::string, std::string, std::less<>> files_by_name_;
  std::multimap<std::string, std::string, std::less<>> folders_by_name_;
};

}  // namespace proofgate::ecosystems
