#pragma once

#include <set>

#include "guard/workplace.hpp"
#include "source/working_tree.hpp"

namespace proofgate::guard {

// A file that a call names, with patterns expanded and links followed.
struct Touch {
  shell::FileUse::Kind kind;
  fs::path path;
  // All that lies below it too.
  bool recursive = false;
};

// Why a change to files is not shown to be harmless.
struct Loss {
  // `opaque` where nothing would be lost for good, and yet the user may mind.
  shell::Reach reach = shell::Reach::reads;
  std::string name;
  // What follows "NAME is" or "which is".
  std::string why;
};

// Follows what one call does to files, in order, and says what it would lose that neither git nor a build can restore.
class LossCheck {
 public:
  // `written` is all that the call writes to, so that git is asked once.
  LossCheck(const Workplace& workplace, std::vector<fs::path> written)
      : workplace_(workplace), written_(std::move(written)) {}

  // `files` are those that the use's path stands for; nothing when it is computed.
  std::vector<Loss> follow(const shell::FileUse& use, const std::optional<std::vector<fs::path>>& files,
                           bool in_script);

 private:
  Loss of_computed(const shell::FileUse& use, bool in_script);
  Loss of_file(const shell::FileUse& use, const fs::path& file, bool in_script);
  Loss of_move(const shell::FileUse& use, const fs::path& file, bool in_script);
  Loss outside_project(const shell::FileUse& use, const fs::path& file) const;
  Loss in_project(const shell::FileUse& use, const fs::path& file, bool in_script);
  Loss of_unsaved(const shell::FileUse& use, const std::string& name, source::FileState state, bool in_script) const;
  Loss of_folder(const shell::FileUse& use, const std::string& name, bool in_script);
  const source::FileStates& states();

  const Workplace& workplace_;
  std::vector<fs::path> written_;
  std::optional<source::FileStates> states_;
  // Where the call has moved the only copy of something.
  std::set<fs::path> arrivals_;
};

}  // namespace proofgate::guard
