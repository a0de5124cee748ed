#include "sandbox/diagnosis.hpp"

#include "base/environment.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::sandbox {

std::string isolation_remedy(const fs::path& sysctl_root) {
  const auto setting_is = [&](const char* name, std::string_view value) {
    return base::trim(base::read_file_if_present(sysctl_root / name).value_or("")) == value;
  };
  if (!base::find_program("bwrap")) return "Install bubblewrap: sudo apt-get install bubblewrap";
  if (setting_is("kernel/apparmor_restrict_unprivileged_userns", "1")) {
    return fmt::format(
        "AppArmor keeps unconfined programs from using user namespaces. Allow them for Proofgate alone:\n"
        "  echo 'abi <abi/4.0>, profile proofgate \"{}\" flags=(unconfined) {{ userns, }}' | "
        "sudo tee /etc/apparmor.d/proofgate\n"
        "  sudo apparmor_parser -r /etc/apparmor.d/proofgate",
        fs::read_symlink("/proc/self/exe").string());
  }
  if (setting_is("kernel/unprivileged_userns_clone", "0")) {
    return "User namespaces are turned off: sudo sysctl kernel.unprivileged_userns_clone=1";
  }
  if (setting_is("user/max_user_namespaces", "0")) {
    return "User namespaces are turned off: sudo sysctl user.max_user_namespaces=15000";
  }
  return "Proofgate needs Linux 5.11 or later, bubblewrap 0.4 or later, and leave to make namespaces. A container "
         "needs --privileged for that, and a chroot has to be entered with pivot_root.";
}

void throw_unavailable(std::string_view failure) {
  throw evidence::Inconclusive(evidence::Reason::sandbox_unavailable,
                               "The sandbox cannot start ({}). `proofgate doctor` prints the fix.", failure);
}

}  // namespace proofgate::sandbox
