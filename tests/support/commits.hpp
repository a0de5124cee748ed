#pragma once

#include "source/tree.hpp"
#include "support/files.hpp"

namespace proofgate::test {

// From paths to content.
using Files = std::map<std::string, std::string>;

// As a file's content, it makes the file a symbolic link.
inline std::string link_to(const std::string& target) { return "-> " + target; }

// A real repository, whose working tree stays empty.
class Commits {
 public:
  Commits() { git({"init", "--quiet", "--initial-branch=main"}); }

  const fs::path& folder() const { return folder_.path(); }

  // Makes these files all of main.
  source::Tree commit(const Files& files) {
    std::string stream = "commit refs/heads/main\ncommitter T <t@example.invalid> 1 +0000\ndata 0\n";
    for (const auto& [path, content] : files) {
      const bool is_link = content.starts_with(link_to(""));
      const std::string text = content.substr(is_link ? link_to("").size() : 0);
      stream += fmt::format("M {} inline {}\ndata {}\n{}\n", is_link ? "120000" : "644", path, text.size(), text);
    }
    git({"fast-import", "--quiet", "--force"}, stream);
    return {{git_, git_.find_commit("main", deadline_).value()}, {}, deadline_};
  }

 private:
  void git(std::initializer_list<std::string> arguments, std::string input = "") const {
    base::Command command = git_.command(arguments);
    command.input = std::move(input);
    source::Git::output(command, deadline_);
  }

  TemporaryFolder folder_;
  source::Git git_{folder_ / ".git", source::Git::Reach::disk_only};
  base::Deadline deadline_{std::chrono::minutes(5)};
};

}  // namespace proofgate::test
