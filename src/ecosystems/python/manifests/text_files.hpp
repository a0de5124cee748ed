#pragma once

#include "base/json.hpp"
#include "source/tree.hpp"

namespace proofgate::ecosystems::python {

// Without a byte order mark and carriage returns. PowerShell's `>` writes UTF-16: of that, ASCII is kept.
std::string plain_text(std::string_view bytes);

// From section to key to value, as Python's configparser reads it. A value's lines are trimmed.
Json read_ini(std::string_view text);

// Throws evidence::Inconclusive, with the file's name and the line.
Json read_toml(std::string_view bytes, const std::string& path);
// Null for what is no TOML.
Json toml_or_null(std::string_view bytes);

// Empty for a file that cannot be read.
std::string text_on_disk(const fs::path& file);

// Null when there is none.
const Json& value_at(const Json& document, std::string_view dotted_key);

// A tree's small files as plain text. Each read starts a git process, so those that may be asked for are read at once.
class TextFiles {
 public:
  explicit TextFiles(const source::Tree& tree) : tree_(tree) {}

  const source::Tree& tree() const { return tree_; }
  void load(std::vector<std::string> paths);
  // Empty for a file that is not there.
  const std::string& text(const std::string& path);

 private:
  const source::Tree& tree_;
  std::map<std::string, std::string> texts_;
};

}  // namespace proofgate::ecosystems::python
