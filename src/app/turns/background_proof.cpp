#include "app/turns/background_proof.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/child.hpp"
#include "evidence/reason.hpp"

namespace proofgate::app {

void BackgroundProof::start(const fs::path& top, const std::string& base, const std::string& change) const {
  remove(file_);
  const base::Fd output = base::Fd::open(file_, O_WRONLY | O_CREAT | O_EXCL, 0600);
  flock(output.get(), LOCK_EX);
  const base::ExecList arguments(
      std::vector<std::string>{"proofgate", "prove", top, "--base", base, "--ref", change, "--json"});

  // A host waits for all that holds its hook's streams, and may end the hook's process group.
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
  posix_spawnattr_t session;
  posix_spawnattr_init(&session);
  posix_spawnattr_setflags(&session, POSIX_SPAWN_SETSID);
  const int failure = posix_spawn(nullptr, "/proc/self/exe", &streams, &session, arguments.get(), environ);
  posix_spawnattr_destroy(&session);
  posix_spawn_file_actions_destroy(&streams);
  errno = failure;
  if (failure != 0) base::throw_errno("cannot start the proof");
}

std::optional<proof::Proof> BackgroundProof::outcome(std::chrono::milliseconds wait) const {
  const base::Deadline patience(wait);
  try {
    const base::Fd file = base::Fd::open(file_, O_RDONLY);
    while (flock(file.get(), LOCK_SH | LOCK_NB) != 0) patience.sleep(std::chrono::milliseconds(20));
    const Json json = base::parse_json(base::read_file(file_, 256 * base::k_mib));
    const base::JsonReader reader(json);
    if (const auto error = reader.find("error"); error && !error->json().is_null())
      return failed_proof((*error)["code"].text(), (*error)["message"].text());
    if (reader["id"].json().is_null()) return failed_proof(reader["reasonCode"].text(), reader["reason"].text());
    return proof::read_proof(reader);
  } catch (const base::TimedOut&) {
    return std::nullopt;
  } catch (const std::runtime_error&) {
    return failed_proof(base::name_of(evidence::Reason::cancelled), "The proof was stopped before it had a verdict.");
  }
}

proof::Proof failed_proof(std::string_view code, std::string message) {
  proof::Proof failed;
  failed.reason_code = code;
  failed.reason = std::move(message);
  return failed;
}

}  // namespace proofgate::app
