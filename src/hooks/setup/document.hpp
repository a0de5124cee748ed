#pragma once

#include "hooks/setup/syntax.hpp"

namespace proofgate::hooks {

// The text of someone's settings, edited so that every byte which a change does not need stays as it is.
// Whatever cannot be read, or changed safely, throws base::UsageError.
class Document {
 public:
  struct Change {
    KeyPath path;
    // Null for what was erased.
    Json value;
  };

  Document(const Syntax& syntax, std::string_view text);

  std::string text() const;
  const std::vector<Change>& changes() const { return changes_; }

  // Null where there is nothing. Good until the next change.
  const Json& at(const KeyPath& path) const;
  // Makes the objects on the way. The index past the end of a list appends to it.
  void set(KeyPath path, Json value);
  // Makes the list if there is none.
  void append(const KeyPath& list, Json item);
  void erase(const KeyPath& path);

 private:
  void adopt(const std::vector<Rewrite>& rewrites, const Json& expected, Change change);

  const Syntax* syntax_;
  std::string bom_;
  // Always with a last line end, so that lines can be added and taken away alike.
  std::string text_;
  bool lacks_last_line_end_ = false;
  Json value_;
  std::vector<Change> changes_;
};

KeyPath below(KeyPath path, std::string name);
// Such as hooks.PreToolUse.0
std::string dotted(const KeyPath& path);

}  // namespace proofgate::hooks
