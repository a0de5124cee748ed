#pragma once

#include "shell/interpreter.hpp"

// What programs do. A line of programs.txt names its reader as a mode, such as `@find`; most lines need none.
namespace proofgate::shell {

using Reader = void(Interpreter&, const Invocation&, const Site&);

// readers.cpp
Reader* reader_of(const Invocation& call);
Reader read_by_table;

// description.cpp: what the table alone says.
Effect describe(const Invocation& call, const Site& site);
// Makes the effect a grave one if the program's name, its leading operands or its options say so.
void judge_by_name(const Invocation& call, const Site& site, Effect& effect);
void make_grave(Effect& effect, std::string_view verb, const Site& site);
void make_grave_by_name(Effect& effect, std::string_view verb, const Site& site);
void use_file(Effect& effect, FileUse::Kind kind, const Site& site, const Word& path, bool recursive = false);
void note_setting(const Word& setting, Site& site);

// file_programs.cpp
Reader read_removal, read_filling, read_stream_editor, read_copy, read_archive, read_mode_change;
// file_walkers.cpp
Reader read_find, read_xargs;
// git.cpp
Reader read_git_alias, read_git_push, read_git_checkout, read_git_restore, read_git_tag, read_github_release;
// merges.cpp
Reader read_pull_request_merge;
// Makes a request to GitHub's API a shipment, if it merges.
void note_merge_request(const Invocation& call, const Site& site, Effect& effect);
// launchers.cpp
Reader read_wrapper, read_remote_shell, read_shell, read_script_file, read_deferred;
void read_program_file(Interpreter& interpreter, const Invocation& call, const Site& site, bool may_be_shell);
// tasks.cpp
Reader read_task, read_install, read_package_publish, read_make, read_python_task, read_python_publish;
// cargo.cpp
Reader read_cargo;
// inline_code.cpp
Reader read_interpreter;
void read_code(Interpreter& interpreter, std::string_view code, Effect& effect, const Site& site);
// What follows `rails runner` or `manage.py shell` is code.
void read_console(Interpreter& interpreter, const Invocation& call, Effect& effect, const Site& site);
// clients.cpp
Reader read_http_client, read_sql_client, read_mongo_client;

// For a task or script whose effects begin at `first`: where they do not show what it does, its name counts.
void add_named_runner(Interpreter& interpreter, Effect runner, std::string_view verb, std::size_t first,
                      const Site& site);

}  // namespace proofgate::shell
