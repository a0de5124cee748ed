#include <cstdint>
#include <cstdlib>

#include "shell/effects.hpp"

// Any text has effects. Quoted, it is an argument and changes nothing.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace proofgate::shell;
  const std::string text(reinterpret_cast<const char*>(data), size);
  Surroundings around;
  around.read_script = [&](const std::string&) { return std::string(text); };
  effects_of(text, around);
  for (const Effect& effect : effects_of("echo " + quoted(Words{{text}})).effects) {
    if (effect.reach != Reach::reads || !effect.files.empty()) std::abort();
  }
  return 0;
}
