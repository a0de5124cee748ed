#include "shell/readers.hpp"

#include "base/text.hpp"

namespace proofgate::shell {
namespace {

void read_proofgate(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  const bool is_computed = !call.operands().empty() && !call.operands()[0].word.known;
  effect.administers = (call.has_mode("@administers") || is_computed) && !call.has("--help");
  interpreter.add(std::move(effect));
}

constexpr auto k_readers = std::to_array<std::pair<std::string_view, Reader*>>({
    {"@removes", read_removal},
    {"@fills", read_filling},
    {"@stream", read_stream_editor},
    {"@copies", read_copy},
    {"@archive", read_archive},
    {"@modes", read_mode_change},
    {"@find", read_find},
    {"@xargs", read_xargs},
    {"@alias", read_git_alias},
    {"@push", read_git_push},
    {"@checkout", read_git_checkout},
    {"@restore", read_git_restore},
    {"@tag", read_git_tag},
    {"@release", read_github_release},
    {"@merge", read_pull_request_merge},
    {"@server", read_remote_shell},
    {"@container", read_remote_shell},
    {"@shell", read_shell},
    {"@defers", read_deferred},
    {"@python_task", read_python_task},
    {"@python_publish", read_python_publish},
    {"@tasks", read_task},
    {"@install", read_install},
    {"@publish", read_package_publish},
    {"@make", read_make},
    {"@cargo", read_cargo},
    {"@code", read_interpreter},
    {"@http", read_http_client},
    {"@sql", read_sql_client},
    {"@mongo", read_mongo_client},
    {"@proofgate", read_proofgate},
    {"@runs", read_wrapper},
    {"@runs_second", read_wrapper},
});

// A file of the project may have any name, that of an installed program too.
bool is_own_script(const Invocation& call) {
  const std::string& path = call.words()[0].text;
  if (!path.contains('/') || path.starts_with('@')) return false;
  if (path.starts_with("/usr/") || path.starts_with("/bin/") || path.starts_with("/sbin/")) return false;
  return !call.is_known() || !(is_listed("installed", path) || is_listed("launchers", call.program()));
}

}  // namespace

void read_by_table(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (call.has_mode("@console")) read_console(interpreter, call, effect, site);
  interpreter.add(std::move(effect));
}

Reader* reader_of(const Invocation& call) {
  if (is_own_script(call)) return read_script_file;
  for (const auto& [mode, reader] : k_readers) {
    if (call.has_mode(mode)) return reader;
  }
  return read_by_table;
}

}  // namespace proofgate::shell
