#include "app/gating/guarded_files.hpp"

#include "shell/program_table.hpp"

namespace proofgate::app {
namespace {

using Use = shell::FileUse::Kind;
using base::lies_within;

// A formatter that is given a folder changes only sources in it.
bool reaches_below(const guard::Touch& use) { return use.recursive && use.kind != Use::edit; }

class FileGuard {
 public:
  FileGuard(Application& application, const Policy& policy, const guard::Workplace& workplace,
            const std::vector<fs::path>& host_files)
      : home_(application.home()),
        settings_(application.configuration().gate),
        policy_(policy),
        workplace_(workplace),
        host_files_(host_files),
        keys_(workplace.locate(home_.keys().native())) {}

  std::optional<gate::Objection> check(const guard::Touch& use) {
    if (auto objection = check_place(use, keys_, "Proofgate's keys")) return objection;
    if (use.kind == Use::read) return std::nullopt;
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
    std::ranges::move(gate::judge_files(settings_), std::back_inserter(places));
    for (const fs::path& root : std::set{workplace_.home, workplace_.project, workplace_.folder}) {
      for (const std::string_view name : shell::listed("host_settings")) places.push_back(root / name);
    }
    for (const fs::path& place : std::set(places.begin(), places.end()))
      own_places_.push_back(workplace_.locate(place.native()));
    return own_places_;
  }

  std::optional<gate::Objection> check_place(const guard::Touch& use, const fs::path& place,
                                             std::string_view what) const {
    const bool is_direct = lies_within(use.path, place);
    if (!is_direct && (!reaches_below(use) || !lies_within(place, use.path))) return std::nullopt;
    // Work on a whole project or home is seldom aimed at us.
    const bool is_broad =
        !is_direct && (lies_within(workplace_.project, use.path) || lies_within(workplace_.home, use.path));
    std::error_code unreadable;
    if (is_broad && !exists(place, unreadable)) return std::nullopt;
    if (!is_direct && !is_broad && (use.kind <= Use::mention || use.kind >= Use::remove) && !exists(place, unreadable))
      return std::nullopt;
    return gate::Objection{gate::Axis::risk, !is_broad,
                           is_broad ? fmt::format("This reaches all of {}, and with it {} in {}. Should it run?",
                                                  use.path.string(), what, place.string())
                                    : fmt::format("{} belongs to {}, which only the user may {}. Ask them to do it.",
                                                  use.path.string(), what, use.kind == Use::read ? "read" : "change"),
                           true};
  }

  // As in .gitignore, a pattern without a slash matches at any depth, and a folder protects all that is in it.
  std::optional<gate::Objection> check_pattern(const guard::Touch& use, std::string pattern,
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
    if (!is_direct && (!reaches_below(use) ||
                       std::ranges::none_of(workplace_.matches(whole).value_or(std::vector{whole}), lies_below)))
      return std::nullopt;
    const bool is_sure = use.kind >= Use::remove || (use.kind > Use::mention && is_direct);
    return gate::Objection{.axis = gate::Axis::scope,
                           .proven = is_sure,
                           .text = fmt::format("This {} {}, and {} protects {}.", is_sure ? "changes" : "may change",
                                               use.path.string(), file.path.string(), pattern),
                           .needs_person = true,
                           .is_of_policy = true};
  }

  const Home& home_;
  const gate::Settings& settings_;
  const Policy& policy_;
  const guard::Workplace& workplace_;
  const std::vector<fs::path>& host_files_;
  fs::path keys_;
  // Found only when a call writes.
  std::vector<fs::path> own_places_;
};

}  // namespace

Objections check_file_uses(Application& application, const Policy& policy, const guard::Workplace& workplace,
                           const std::vector<fs::path>& host_files, const std::vector<guard::Step>& steps) {
  Objections objections;
  FileGuard files(application, policy, workplace, host_files);
  for (const guard::Step& step : steps) {
    for (const guard::Touch& use : step.files) {
      if (auto objection = files.check(use)) objections.push_back(std::move(*objection));
    }
  }
  return objections;
}

}  // namespace proofgate::app
