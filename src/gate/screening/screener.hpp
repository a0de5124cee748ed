#pragma once

#include <set>

#include "gate/screening/invocation.hpp"
#include "gate/screening/screening.hpp"

namespace proofgate::gate {

// Walks through one tool call. Each group of members has a file of its own.
class Screener {
 public:
  explicit Screener(const Workplace& workplace) : workplace_(workplace) {}

  Screening finish() { return std::move(result_); }

  // scripts.cpp
  void script(const std::string& text, const ShellWord& folder, const Origin& origin,
              std::span<const ShellWord> arguments = {});
  // tools.cpp
  void server_tool(const ToolCall& call, bool every_change);
  // files.cpp
  void use(const ShellWord& folder, const ShellWord& path, FileUse::Access access, bool recursive = false);

 private:
  // tools.cpp
  struct ToolArguments {
    // One of them is a command, which gave steps of its own.
    bool has_steps = false;
    bool has_query = false;
    bool destroys = false;
  };
  ToolArguments tool_arguments(const ToolCall& call, bool only_looks);

  // scripts.cpp
  void listed_command(const std::vector<rules::ShellCommand>& commands, std::size_t index, Origin origin);
  void shell(const Invocation& command);
  void deferred_scripts(const Invocation& command);
  void script_file(const Invocation& command);
  std::optional<std::string> content_of(const Invocation& command, const ShellWord& path) const;

  // programs.cpp
  void run(const Invocation& command);
  void run_program(const Invocation& command);
  bool run_wrapped(const Invocation& command);
  void run_elsewhere(const Invocation& command, std::size_t first_word);
  void run_by_table(const Invocation& command);
  void proofgate(const Invocation& command);
  void add_deed(const Invocation& command, std::string_view deed);
  Step& add_step(const Invocation& command, std::string_view verb, Step::Weight weight = Step::Weight::grave);
  void add_hidden(const Invocation& command);
  Shipment shipment_from(const Invocation& command, Shipment::Kind kind) const;
  void note_doubt(const Invocation& command);

  // files.cpp
  std::optional<fs::path> locate(const ShellWord& folder, const ShellWord& path) const;
  void use_arguments(const Invocation& command, FileUse::Access access, bool recursive = false);
  bool can_lose(const Invocation& command, const ShellWord& path) const;
  void remove(const Invocation& command, const ShellWords& paths);
  void overwrite(const Invocation& command, const ShellWord& path, bool empties);
  void note_edit(const Invocation& command, const ShellWord& path);

  // file_programs.cpp
  bool file_program(const Invocation& command);
  void fill(const Invocation& command);
  void dd(const Invocation& command);
  void create(const Invocation& command);
  void edit_stream(const Invocation& command);
  void archive(const Invocation& command);
  void copy(const Invocation& command);
  void place_copy(const Invocation& command, const ShellWord& source, const ShellWord& target, bool into_folder);
  void move_away(const Invocation& command, const ShellWord& source, const std::optional<fs::path>& target);
  void change_permissions(const Invocation& command);

  // file_walkers.cpp
  void find(const Invocation& command);
  void fd(const Invocation& command);
  void xargs(const Invocation& command);
  void run_for_each(const Invocation& command, std::size_t first_word, const ShellWords& files);

  // git.cpp
  void git(Invocation command);
  void git_subcommand(const Invocation& command, const Invocation& whole);
  void git_remove(const Invocation& command, const Invocation& whole);
  void git_switch(const Invocation& command, const Invocation& whole);
  void git_discard(const Invocation& whole, const ShellWords& paths);
  void git_new_ref(const Invocation& command, const Invocation& whole);
  void git_push(const Invocation& command, const Invocation& whole);
  void github_release(const Invocation& command);

  // tasks.cpp
  void package_manager(Invocation command);
  void install_packages(const Invocation& command, bool changes_manifest);
  void publish_package(const Invocation& command);
  bool package_script(const Invocation& command, const std::string& name, std::span<const ShellWord> arguments);
  void named_task(const Invocation& command, const std::string& name, std::span<const ShellWord> arguments = {});
  void make(Invocation command);
  void make_target(const Invocation& command, std::string_view makefile, const std::string& target);

  // code.cpp
  void interpreter(const Invocation& command);
  void console(const Invocation& command);
  void inline_code(const Invocation& command, std::string_view code);
  void database_client(const Invocation& command);

  // network.cpp
  void http_client(const Invocation& command);

  const Workplace& workplace_;
  Screening result_;
  Shipment::Prelude prelude_;
  // What the call itself makes before it goes on: paths, with their content where the script shows it.
  std::map<fs::path, std::string> made_;
  // Scripts call each other, and each needs reading once.
  std::set<std::string> visited_;
  int commands_ = 0;
};

}  // namespace proofgate::gate
