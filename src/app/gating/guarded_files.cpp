#include "app/gating/guarded_files.hpp"

#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::app {
namespace {

using FileAccess = gate::FileUse::Access;
using base::lies_within;

class FileGuard {
 public:
  FileGuard(const Home& home, const Policy& policy, const gate::Workplace& workplace,
            const std::vector<fs::path>& host_files)
      : home_(home),
        policy_(policy),
        workplace_(workplace),
        host_files_(host_files),
        keys_(workplace.locate(home.keys().native())) {}

  std::optional<gate::Objection> check(const gate::FileUse& use) {
    if (auto objection = check_place(use, keys_, "Proofgate's keys")) return objection;
    if (use.access == FileAccess::read) return std::nullopt;
    if (use.path.filename() == k_repository_policy_name) return check_place(use, use.path, "a repository's policy");
    for (const fs::path& place : own_places()) {
      if (auto objection = check_place(use, place, "Proofgate's own set-up")) return objection;
    }
    for (const PolicyFile& file : policy_.files) {
      for (const std::string& pattern : file.protected_paths) {
        if (auto objection = check_pattern(use, pattern, file)) return objection;
      }
    }
    return std::nullopt;
  }

 private:
  const std::vector<fs::path>& own_places() {
    if (!own_places_.empty()) return own_places_;
    std::vector<fs::path> places = host_files_;
    places.insert(places.end(),
                  {home_.configuration_file, home_.policy_file(), home_.configuration_file.parent_path(), home_.data,
                   home_.cache, "/proc/self/exe", workplace_.project / k_repository_policy_name});
    for (const fs::path& root : std::set{workplace_.home, workplace_.project, workplace_.folder}) {
      for (const std::string_view name : gate::rules::facts("host_settings")) places.push_back(root / name);
    }
    for (const fs::path& place : std::set(places.begin(), places.end()))
      own_places_.push_back(workplace_.locate(place.native()));
    return own_places_;
  }

  std::optional<gate::Objection> check_place(const gate::FileUse& use, const fs::path& place,
                                             std::string_view what) const {
    const bool is_direct = lies_within(use.path, place);
    if (!is_direct && (!use.recursive || !lies_within(place, use.path))) return std::nullopt;
    // Work on a whole project or home is seldom aimed at us.
    const bool is_broad =
        !is_direct && (lies_within(workplace_.project, use.path) || lies_within(workplace_.home, use.path));
    std::error_code unreadable;
    if (is_broad && !exists(place, unreadable)) return std::nullopt;
    if (!is_direct && !is_broad && use.access != FileAccess::write && !exists(place, unreadable)) return std::nullopt;
    return gate::Objection{
        gate::Axis::risk, !is_broad,
        is_broad ? fmt::format("This reaches all of {}, and with it {} in {}. Should it run?", use.path.string(), what,
                               place.string())
                 : fmt::format("{} belongs to {}, which only the user may {}. Ask them to do it.", use.path.string(),
                               what, use.access == FileAccess::read ? "read" : "change"),
        true};
  }

  // As in .gitignore, a pattern without a slash matches at any depth, and a folder protects all that is in it.
  std::optional<gate::Objection> check_pattern(const gate::FileUse& use, std::string pattern,
                                               const PolicyFile& file) const {
    while (pattern.ends_with("/**") || (pattern.ends_with('/') && pattern.size() > 1))
      pattern.resize(pattern.rfind('/'));
    const bool is_anchored = pattern.contains('/') || pattern.starts_with('~');
    if (pattern.starts_with("**/")) pattern = pattern.substr(3);
    const fs::path whole =
        workplace_.locate(pattern.starts_with('~') ? pattern : (workplace_.project / pattern).native());
    std::vector<std::string> forms{whole, whole / "*"};
    if (!is_anchored)
      forms.insert(forms.end(), {workplace_.project / "*" / pattern, workplace_.project / "*" / pattern / "*"});
    const bool is_direct = matches_any(forms, use.path);
    const auto lies_below = [&](const fs::path& match) {
      std::error_code unreadable;
      return lies_within(match, use.path) && exists(match, unreadable);
    };
    if (!is_direct && (!use.recursive || std::ranges::none_of(workplace_.matches(whole), lies_below)))
      return std::nullopt;
    const bool is_sure = use.access == FileAccess::remove || (use.access == FileAccess::write && is_direct);
    return gate::Objection{gate::Axis::scope, is_sure,
                           fmt::format("This {} {}, and {} protects {}.", is_sure ? "changes" : "may change",
                                       use.path.string(), file.path.string(), pattern),
                           true};
  }

  const Home& home_;
  const Policy& policy_;
  const gate::Workplace& workplace_;
  const std::vector<fs::path>& host_files_;
  fs::path keys_;
  // Found only when a call writes.
  std::vector<fs::path> own_places_;
};

}  // namespace

Objections check_file_uses(const Home& home, const Policy& policy, const gate::Workplace& workplace,
                           const std::vector<fs::path>& host_files, const std::vector<gate::FileUse>& uses) {
  Objections objections;
  if (uses.empty()) return objections;
  FileGuard guard(home, policy, workplace, host_files);
  for (const gate::FileUse& use : uses) {
    if (auto objection = guard.check(use)) objections.push_back(std::move(*objection));
  }
  return objections;
}

}  // namespace proofgate::app
