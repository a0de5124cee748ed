#pragma once

#include <optional>

#include "base/enum_names.hpp"
#include "shell/word.hpp"

namespace proofgate::shell {

// How much is known of what a command does beyond the files that it names, from the most harmless.
enum class Reach {
  reads,
  // Builds, tests, commits and the like, on this machine.
  works,
  // Runs the project's own code, or stops, removes or installs something else on this machine.
  opaque,
  // A program that the table lacks, and whose name says nothing grave.
  unrecognised,
  // Changes another machine as everyday work does: it pushes a branch, or opens a pull request.
  routine,
  grave
};
constexpr auto enum_names(Reach) { return std::array{"reads", "works", "opaque", "unrecognised", "routine", "grave"}; }

struct FileUse {
  enum class Kind {
    read,
    // An argument of a program that may write what it is given.
    mention,
    create,
    // Changes a part of it, or adds to it.
    edit,
    change_mode,
    // Gives it new content.
    replace,
    // Puts back what git has.
    revert,
    // Leaves it there without its content.
    empty,
    remove,
    move
  };

  Kind kind;
  // It may be a pattern, in which `/**/` stands for any folders.
  Word path;
  // All that lies below it too.
  bool recursive = false;
  // Of a move: where it goes, which is a `replace` of its own.
  Word destination;
  // What is written, where the call shows that.
  std::optional<std::string> content;

  bool writes() const { return kind > Kind::mention; }
};

constexpr auto enum_names(FileUse::Kind) {
  return std::array{"read",    "mention", "create", "edit",   "change the mode of",
                    "replace", "revert",  "empty",  "delete", "move"};
}

// What a command sends out into the world, as far as its text shows that.
struct Shipment {
  // A package is the tree with the git-ignored files that its manifest takes in.
  enum class Kind { tree, package, push, release, merge };

  Kind kind = Kind::tree;
  // Not known when it is on another machine, is computed by the script, or is an archive made earlier.
  Word folder;
  // Of a push: as written, and empty for git's default. Of a release: the tag, then the target if one is given.
  // Of a merge: the pull request's number, address or branch, and empty for the current branch's. `$` is not known.
  std::vector<std::string> refspecs;
  // Of a merge: the repository, unless it is the folder's.
  std::string remote;
  bool follows_tags = false;
  // What may make it ship something else than the repository shows.
  std::string doubt;
  // Of a merge: GitHub refuses it when the pull request has another head.
  std::string required_head;
  // GitHub merges later, whatever the head is by then.
  bool is_deferred = false;
};

// A part of a command that the user's request has to account for.
struct Detail {
  enum class Kind {
    // English words from the table, for what the command or an option means.
    meaning,
    path,
    // Any other operand: "production", "3", "deployment/api".
    name,
    // A message or a pattern.
    text,
    statement,
    // An option or setting that the table does not explain.
    unread
  };
  enum class Role { none, to, at };

  Kind kind;
  Word word;
  Role role = Role::none;
  // The request need not mention it.
  bool optional = false;
  // The command leaves it alone.
  bool spared = false;
  // It is the value of the option before it.
  bool continues = false;
};

// How a command came to be run.
struct Origin {
  enum class Machine { local, container, server };

  Machine machine = Machine::local;
  // The command of the caller's own that leads to it, such as `npm run clean`.
  std::string typed;
  // Where that one runs.
  Word folder;
  // It stands in a script or manifest of the project.
  bool in_file = false;
};

// What one program, or one redirection, does.
struct Effect {
  Reach reach = Reach::grave;
  // Senses of the gate's vocabulary, joined by `|`. Empty when it is not known what the command does.
  std::string verb;
  // The program with its subcommands.
  std::string name;
  // For people and judges. No code reads it again.
  std::string text;
  Origin origin;
  std::vector<Detail> details;
  // Only those on this machine.
  std::vector<FileUse> files;
  std::optional<Shipment> shipment;
  // The script that it runs, where that could be read.
  std::string source;
  // Only a word in its name says what the verb is.
  bool verb_is_named = false;
  // It makes or moves a commit, a branch, a tag or HEAD.
  bool moves_refs = false;
  // The branch that it checks out, and the tag that it makes.
  std::optional<Word> switches_to;
  std::optional<Word> tags;
  // It changes Proofgate's own set-up, or speaks to it in a host's name.
  bool administers = false;
};

using Effects = std::vector<Effect>;

}  // namespace proofgate::shell
