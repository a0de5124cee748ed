#include "ecosystems/rust/skill.hpp"

#include <sys/utsname.h>

namespace proofgate::embedded {
extern const std::string_view rust_skill;
}

namespace proofgate::ecosystems::rust {

const PatternSkill& skill() {
  static const PatternSkill embedded_skill(embedded::rust_skill);
  return embedded_skill;
}

const std::string& host_triple() {
  static const std::string triple = [] {
    utsname system{};
    uname(&system);
    return fmt::format("{}-unknown-linux-gnu", static_cast<const char*>(system.machine));
  }();
  return triple;
}

}  // namespace proofgate::ecosystems::rust
