#include "sandbox/bubblewrap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/environment.hpp"
#include "base/process.hpp"
#include "sandbox/diagnosis.hpp"
#include "sandbox/identity.hpp"

namespace proofgate::sandbox {
namespace {

using Arguments = std::vector<std::string>;

void append(Arguments& arguments, std::initializer_list<std::string> more) { arguments.insert(arguments.end(), more); }

// Test runners resolve localhost, and Node looks its user up.
const std::map<std::string, std::string>& generated_etc() {
  static const std::map<std::string, std::string> files{
      {"/etc/hosts", "127.0.0.1 localhost sandbox\n::1 localhost\n"},
      {"/etc/passwd",
       fmt::format("runner:x:1000:1000::{}:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n", k_home_folder)},
      {"/etc/group", "runner:x:1000:\nnogroup:x:65534:\n"},
      {"/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n"},
      {"/etc/resolv.conf", "nameserver 127.0.0.1\n"},
  };
  return files;
}

// The parts of /etc that programs in /usr need, and that hold nothing of the operator's.
std::vector<fs::path> shared_etc() {
  std::vector<fs::path> paths{"/etc/alternatives", "/etc/ld.so.cache",   "/etc/os-release", "/etc/debian_version",
                              "/etc/ssl/certs",    "/etc/fonts",         "/etc/chromium.d", "/etc/mime.types",
                              "/etc/protocols",    "/etc/ImageMagick-6", "/etc/services",   "/etc/ImageMagick-7"};
  std::erase_if(paths, [](const fs::path& path) { return !exists(path); });
  return paths;
}

// Most are links into /usr.
constexpr std::array k_system_folders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};

// The folders that jobs write to are one mount, so that a file can be renamed from one into another.
void furnish_root(const fs::path& root) {
  for (const char* folder : {"etc", "proc", "dev", "proofgate", "tmp", "var", "var/tmp"})
    create_directory(root / folder);
  for (const fs::path folder : k_system_folders) {
    if (is_symlink(folder)) {
      create_symlink(read_symlink(folder), root / folder.filename());
    } else if (exists(folder)) {
      create_directory(root / folder.filename());
    }
  }
  for (const char* folder : {"tmp", "var/tmp", "home"}) give_to_job(root / folder);
  // An overlay copies the folder up on its first change, which would later look like a change of the root.
  if (exists(root / "layer")) give_to_job(root / "layer");
  permissions(root, fs::perms{0555});
}

void show_system(Arguments& arguments) {
  for (const char* folder : k_system_folders) {
    if (!fs::is_symlink(folder)) append(arguments, {"--ro-bind-try", folder, folder});
  }
  append(arguments, {"--ro-bind", "/tmp/etc", "/etc"});
  for (const fs::path& path : shared_etc()) append(arguments, {"--ro-bind", path, path});
}

void cover_secrets(Arguments& arguments, const Layout& layout) {
  std::set<fs::path> visible;
  for (const fs::path& secret : layout.secrets) {
    std::error_code absent;
    const fs::path real = canonical(secret, absent);
    if (!absent && base::lies_within(real.parent_path(), "/usr")) visible.insert(real);
  }
  fs::path covered;
  for (const fs::path& folder : visible) {
    if (!covered.empty() && base::lies_within(folder, covered)) continue;
    covered = folder;
    // No limit of ours would count what a job wrote there.
    append(arguments, {"--tmpfs", folder, "--remount-ro", folder});
  }
}

// From 0.8. It is a second wall: the seccomp filter refuses every call that makes or enters a user namespace.
bool can_disable_user_namespaces(const fs::path& program) {
  static const bool can = base::run_process({.arguments = {program, "--help"}}, base::Deadline(std::chrono::minutes(1)))
                              .output.contains("--disable-userns");
  return can;
}

}  // namespace

void furnish(const fs::path& scratch, const Layout& layout) {
  const auto place = [&](const std::string& inside) {
    const bool is_mounted = inside.starts_with("/proofgate") || inside.starts_with("/etc/");
    fs::path path = (is_mounted ? scratch : scratch / "root") / inside.substr(1);
    create_directories(path.parent_path());
    return path;
  };
  const auto add_mount_point = [&](const std::string& inside, const fs::path& source) {
    if (is_directory(source)) {
      create_directory(place(inside));
    } else {
      base::write_file(place(inside), "");
    }
  };
  for (const char* folder : {k_reports_folder, k_home_folder}) create_directory(place(folder));
  for (const auto* files : {&generated_etc(), &layout.files}) {
    for (const auto& [inside, content] : *files) {
      base::write_file(place(inside), content, content.starts_with("#!") ? 0755 : 0644);
    }
  }
  for (const auto& [inside, target] : layout.links) fs::create_symlink(target, place(inside));
  for (const auto& [inside, source] : layout.mounts) add_mount_point(inside, source);
  for (const fs::path& path : shared_etc()) add_mount_point(path, path);
  create_directory(scratch / "shm");
  for (const char* folder : {"shm", "proofgate/reports"}) give_to_job(scratch / folder);
  furnish_root(scratch / "root");
}

std::vector<std::string> bubblewrap_arguments(const Layout& layout) {
  const auto program = base::find_program("bwrap");
  if (!program) throw_unavailable("bubblewrap is not installed");

  // The network namespace is already the sandbox's own, with a loopback and nothing else.
  Arguments arguments{canonical(*program), "--unshare-all", "--share-net", "--unshare-user"};
  if (can_disable_user_namespaces(*program)) arguments.emplace_back("--disable-userns");
  append(arguments, {"--die-with-parent", "--new-session", "--cap-drop", "ALL"});
  append(arguments, {"--uid", "1000", "--gid", "1000", "--hostname", "sandbox"});
  append(arguments, {"--seccomp", std::to_string(k_seccomp_descriptor)});
  append(arguments, {"--bind", "/tmp/root", "/"});
  show_system(arguments);
  cover_secrets(arguments, layout);
  append(arguments, {"--proc", "/proc", "--dev", "/dev", "--bind", "/tmp/shm", "/dev/shm"});
  append(arguments,
         {"--ro-bind", "/tmp/proofgate", "/proofgate", "--bind", "/tmp/proofgate/reports", k_reports_folder});
  std::size_t index = 0;
  for (const auto& [inside, source] : layout.mounts) {
    append(arguments, {"--ro-bind", fmt::format("/tmp/mounts/{}", index++), inside});
  }
  // A file system of bubblewrap's own, which no limit of ours would cover.
  append(arguments, {"--remount-ro", "/dev"});
  return arguments;
}

}  // namespace proofgate::sandbox
