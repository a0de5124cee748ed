#include "source/snapshots.hpp"

#include <sys/stat.h>

#include <future>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/wire_types.hpp"
#include "source/working_tree.hpp"

namespace proofgate::source {
namespace {

// How a working tree differs from HEAD. Each path ends in a NUL.
struct Differences {
  std::optional<std::string> head;
  std::string written;
  std::string removed;
  // Of the written files. A write changes it, unless it falls into the same tick of the kernel's clock.
  std::string stamps;
  base::Time last_change;
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;

  void add(const fs::path& top, std::string_view path, bool is_removed) {
    struct stat status{};
    if (is_removed || lstat((top / path).c_str(), &status) != 0) return removed.append(path).push_back('\0');
    written.append(path).push_back('\0');
    stamps +=
        fmt::format("{} {} {}.{}\n", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    // A submodule's folder keeps its stamp when its commit changes.
    const base::Time changed(
        std::chrono::milliseconds(status.st_ctim.tv_sec * 1000 + status.st_ctim.tv_nsec / 1'000'000));
    last_change = std::max(last_change, S_ISDIR(status.st_mode) ? base::Time::max() : changed);
    bytes += status.st_size;
    ++files;
  }
};

std::string_view after_fields(std::string_view record, int fields) {
  while (fields-- > 0) record = base::cut(record, " ").second;
  return record;
}

class SnapshotMaker {
 public:
  SnapshotMaker(const fs::path& top, const base::Deadline& deadline) : top_(top), deadline_(deadline) {
    Git(top / ".git", Git::Reach::disk_only).turn_off_filters(git_, deadline);
  }

  Differences differences() const {
    Differences found;
    auto listing = std::async(std::launch::async, [&] { return unwatched_files(); });
    const std::string status = output(git_, {"status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind",
                                             "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"});
    for (const std::string_view record : base::split(status, '\0')) {
      if (record.starts_with("# branch.oid ") && !record.ends_with(')')) found.head = after_fields(record, 2);
      // A file that left the index and is still wanted is listed again, as untracked.
      if (record.starts_with("1 ")) found.add(top_, after_fields(record, 8), record.substr(2, 2).contains('D'));
      if (record.starts_with("u ")) found.add(top_, after_fields(record, 10), false);
      // One that ends in a slash is another repository.
      if (record.starts_with("? ") && !record.ends_with('/')) found.add(top_, record.substr(2), false);
    }
    for (const std::string& path : listing.get()) found.add(top_, path, false);
    if (exists(top_ / ".gitmodules")) require_committed_submodules();
    return found;
  }

  Snapshot write(const Differences& differences, const fs::path& objects, const fs::path& index) const {
    base::Command reader = git_;
    reader.environment["GIT_INDEX_FILE"] = index;
    // Otherwise a part of that index would go into the repository, or files be left out of it.
    for (const char* setting : {"core.splitIndex=false", "core.sparseCheckout=false", "core.safecrlf=false"})
      reader.arguments.insert(reader.arguments.end(), {"-c", setting});
    // It sees none of the repository's objects, since git touches an object that it need not write again.
    base::Command writer = reader;
    writer.environment["GIT_OBJECT_DIRECTORY"] = objects;
    writer.environment["GIT_NO_LAZY_FETCH"] = "1";

    output(reader, {"read-tree", differences.head.value_or("--empty")});
    if (!differences.removed.empty())
      output(writer, {"update-index", "--force-remove", "-z", "--stdin"}, differences.removed);
    output(writer, {"update-index", "--add", "--remove", "--replace", "-z", "--stdin"}, differences.written);
    const std::string tree(base::trim(output(writer, {"write-tree", "--missing-ok"})));
    const std::string commit = fmt::format(
        "tree {0}\n{1}author Proofgate <> {2} +0000\ncommitter Proofgate <> {2} +0000\n\nThe working tree\n", tree,
        differences.head ? fmt::format("parent {}\n", *differences.head) : "", time_of(differences.head));
    return {std::string(base::trim(output(writer, {"hash-object", "-t", "commit", "-w", "--stdin"}, commit))), tree};
  }

 private:
  // A snapshot can name only a submodule's commit. Each is asked on its own, so that its filters stay off too.
  void require_committed_submodules() const {
    const std::string index = output(git_, {"ls-files", "--stage", "-z"});
    for (const std::string_view record : base::split(index, '\0')) {
      if (!record.starts_with("160000 ")) continue;
      const std::string_view path = base::cut(record, "\t").second;
      const fs::path folder = top_ / path;
      if (is_symlink(folder) || !exists(folder / ".git")) continue;
      const Differences inner = SnapshotMaker(folder, deadline_).differences();
      if (inner.written.empty() && inner.removed.empty()) continue;
      throw evidence::Inconclusive(evidence::Reason::submodules_unsupported,
                                   "The submodule {} has uncommitted changes, which a snapshot cannot hold. Commit "
                                   "them there, or discard them.",
                                   base::printable(path));
    }
  }

  // git was told not to look at these. Only a sparse checkout lacks its files without having removed them.
  std::vector<std::string> unwatched_files() const {
    std::vector<std::string> paths;
    const std::string index = output(git_, {"ls-files", "-v", "-z"});
    for (const std::string_view record : base::split(index, '\0')) {
      if (record.empty() || record[0] == 'H' || record[0] == 'M') continue;
      std::error_code absent;
      if (record[0] == 'h' || exists(symlink_status(top_ / record.substr(2), absent)))
        paths.emplace_back(record.substr(2));
    }
    return paths;
  }

  // A commit's time may choose its runtime, which should be HEAD's.
  std::string time_of(const std::optional<std::string>& head) const {
    if (head)
      return std::string(base::cut(output(git_, {"rev-list", "--timestamp", "--no-walk", *head, "--"}), " ").first);
    return std::to_string(std::chrono::seconds(floor<std::chrono::days>(base::now()).time_since_epoch()).count());
  }

  std::string output(base::Command command, std::initializer_list<std::string> arguments,
                     std::string input = "") const {
    command.arguments.insert(command.arguments.end(), arguments);
    command.input = std::move(input);
    return Git::output(command, deadline_);
  }

  const fs::path& top_;
  const base::Deadline& deadline_;
  base::Command git_ = WorkingTree(top_, deadline_).command({});
};

void require_within(const SizeLimits& limits, const Differences& differences) {
  if (differences.bytes <= limits.bytes && differences.files <= limits.files) return;
  throw evidence::Inconclusive(evidence::Reason::repository_limit_exceeded,
                               "The working tree has {} new or changed files of {}. Name what is no source in "
                               ".gitignore, or raise limits.repository_files and limits.repository_mib.",
                               differences.files, base::format_bytes(differences.bytes));
}

}  // namespace

std::optional<std::string> ref_or_working_tree(const Location& location, std::optional<std::string> ref,
                                               bool wants_working_tree) {
  if (!wants_working_tree) return ref;
  if (ref) throw base::UsageError("Ask for a ref or for the working tree, not both.");
  if (!location.is_local() || !exists(location.folder / ".git"))
    throw base::UsageError(fmt::format("{} has no working tree here. Give the folder of a checkout.", location.text()));
  return k_working_tree;
}

Snapshots::Snapshots(const fs::path& root, fs::path top)
    : top_(std::move(top)), folder_(root / base::sha256_hex(weakly_canonical(top_).string()).substr(0, 32)) {}

bool Snapshots::holds(const std::string& commit) const {
  std::error_code absent;
  return evidence::is_commit(commit) && exists(objects() / commit.substr(0, 2) / commit.substr(2), absent);
}

Snapshot Snapshots::take(const SizeLimits& limits, const base::Deadline& deadline) const {
  constexpr std::chrono::milliseconds k_clock_tick{20};
  const base::Time start = base::now();
  const SnapshotMaker maker(top_, deadline);
  const Differences differences = maker.differences();
  require_within(limits, differences);
  // With the day in it, objects that are still in use are written again long before they expire.
  const std::string key = base::sha256_hex(fmt::format("{} {} {}\n{}\n{}", base::format_time(start).substr(0, 10),
                                                       differences.head.value_or(""), differences.written,
                                                       differences.removed, differences.stamps));
  const std::string last = base::read_file_if_present(folder_ / "last").value_or("");
  if (const auto fields = base::split(last, ' ');
      fields.size() == 3 && fields[0] == key && holds(std::string(fields[1])))
    return {std::string(fields[1]), std::string(fields[2])};

  base::make_private_folder(folder_.parent_path());
  create_directories(objects());
  const base::Cache scratch(folder_);
  scratch.remove_abandoned_drafts();
  Snapshot snapshot = maker.write(differences, objects(), base::Cache::Draft(scratch).path() / "index");
  if (differences.last_change < start - k_clock_tick)
    base::replace_file(folder_ / "last", fmt::format("{} {} {}", key, snapshot.commit, snapshot.tree));
  return snapshot;
}

void expire_snapshots(const fs::path& root, std::chrono::days age) {
  const auto is_old = [oldest = fs::file_time_type::clock::now() - age](const fs::path& path) {
    std::error_code gone;
    return last_write_time(path, gone) < oldest;
  };
  for (const fs::path& folder : base::list_folder(root)) {
    for (const fs::path& group : base::list_folder(folder / "objects")) {
      for (const fs::path& object : base::list_folder(group)) {
        if (is_old(object)) base::remove_tree(object);
      }
    }
    if (is_old(folder / "drafts")) base::remove_tree(folder);
  }
}

}  // namespace proofgate::source
