#include <cstdint>
#include <cstdlib>

#include "guard/limit_reading.hpp"

// The text is both a command and a message. Screening only reads, and here there is nothing to read.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace proofgate::guard;
  std::string text(reinterpret_cast<const char*>(data), size);
  // So that no pattern walks the machine's own folders.
  std::erase_if(text, [](char letter) { return letter == '*' || letter == '?' || letter == '['; });
  const proofgate::base::Deadline deadline(std::chrono::minutes(1));
  const Workplace workplace = Workplace::at("/no-such-folder/project", "/no-such-folder/home", deadline);
  const auto limits = literal_limits(text, workplace.folder, deadline);
  for (const Step& step : screen({.kind = ToolCall::Kind::shell, .script = text}, workplace)) {
    if (step.is_harmless() && !step.losses.empty()) std::abort();
    summary_of(step);
    for (const Limit& limit : limits) breach_of(limit, step, {}, workplace);
  }
  return 0;
}
