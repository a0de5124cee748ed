#include "cli/interruption.hpp"

#include <csignal>

namespace proofgate::cli {

base::Cancellation cancel_on_interruption() {
  static const base::Cancellation interrupted;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    // Under nohup, a hang-up is to be ignored.
    if (sigaction(number, nullptr, &action) == 0 && number == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action.sa_handler = [](int) { interrupted.cancel(); };
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(number, &action, nullptr);
  }
  return interrupted;
}

}  // namespace proofgate::cli
