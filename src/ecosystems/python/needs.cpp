#include "ecosystems/python/needs.hpp"

#include "base/text.hpp"
#include "ecosystems/python/manifests/dependency_sets.hpp"
#include "ecosystems/python/manifests/git_source.hpp"
#include "ecosystems/python/skill.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::python {
namespace {

using Kind = DependencySet::Kind;
using SetTest = std::function<bool(const DependencySet&)>;

bool is_named_in(const char* list, const DependencySet& set) { return base::contains(skill().json.at(list), set.name); }
bool is_for_tests(const DependencySet& set) { return is_named_in("testSets", set); }

bool is_for_development(const DependencySet& set) {
  return is_named_in("developmentSets", set) || (set.kind == Kind::hatch && set.name == "default");
}

bool is_for_something_else(const DependencySet& set) {
  static const RE2 other(skill().json.at("otherSets").get<std::string>());
  return RE2::PartialMatch(set.name, other);
}

bool has_pytest(const Requirements& requirements) {
  return std::ranges::any_of(
      requirements, [](const Requirement& each) { return each.name == "pytest" || each.name.starts_with("pytest-"); });
}

bool provides_module(const Requirements& requirements, const std::string& module) {
  return std::ranges::any_of(std::array{module, "python-" + module, "py" + module},
                             [&](const std::string& name) { return names_package(requirements, name); });
}

class NeedsFinder {
 public:
  NeedsFinder(Manifests& manifests, const std::function<void(Package&)>& complete)
      : manifests_(manifests), complete_(complete) {}

  Needs find(const TestCommand& tests, const std::string& recipe_test) {
    for (const std::string& folder : manifests_.folders()) add_local(folder, {});
    const auto& lock = manifests_.lock();
    sets_ = find_dependency_sets(manifests_);
    if (lock && lock->has("pytest")) std::erase_if(sets_, std::not_fn(&DependencySet::is_lockable));
    take_usual_sets();
    take_all([&](const DependencySet& set) { return is_installed_by(recipe_test, set); });
    if (!take_all(is_for_tests)) take_stand_in();
    // Sets that exclude each other are in different jobs there.
    if (value_at(manifests_.package(manifests_.folder()).pyproject, "tool.uv.conflicts").empty()) {
      const std::string lines = testing_workflow_lines(manifests_);
      take_all([&](const DependencySet& set) { return !is_for_something_else(set) && is_installed_by(lines, set); });
    }
    const bool needs_pytest =
        recipe_test.contains("pytest") || (tests.needs_pytest && !recipe_test.contains("unittest"));
    if (needs_pytest && !has_pytest(all()))
      take_first([](const auto& set) { return has_pytest(set.list.requirements); });
    for (const std::string& module : tests.imports) take_set_for(module);
    if (needs_pytest && !names_package(all(), "pytest")) add({.name = "pytest"}, needs_.added);
    note_dropped_indexes();
    // An inspection gives the refusals too.
    for (const Requirement& each : all()) {
      if (each.is_from_git()) {
        GitSource::read(each, manifests_.files().tree());
      } else {
        each.line();
      }
    }
    return std::move(needs_);
  }

 private:
  Requirements all() const {
    Requirements requirements = needs_.declared;
    append(requirements, needs_.added);
    return requirements;
  }

  // What the project's own tool installs when it is told nothing.
  void take_usual_sets() {
    static const std::set<std::string> main_files{"", "base", "common", "main"};
    const bool is_locked = manifests_.lock().has_value();
    take_all([&](const DependencySet& set) {
      if (set.kind == Kind::group) return set.name == "default" || (is_locked && set.name == "dev");
      return set.kind == Kind::file && !is_locked && main_files.contains(set.name);
    });
  }

  // For a project that has no set by the name of tests.
  void take_stand_in() {
    const std::array<SetTest, 3> in_order{
        [](const DependencySet& set) { return is_for_development(set) && has_pytest(set.list.requirements); },
        [](const DependencySet& set) { return set.kind == Kind::tox; }, is_for_development};
    for (const SetTest& fits : in_order) {
      if (take_first(fits)) return;
    }
  }

  void take_set_for(const std::string& module) {
    if (provides_module(needs_.declared, module) || provides_module(needs_.added, module)) return;
    const DependencySet* smallest = nullptr;
    for (const DependencySet& set : sets_) {
      if (is_for_something_else(set) || !provides_module(set.list.requirements, module)) continue;
      if (smallest == nullptr || set.list.requirements.size() < smallest->list.requirements.size()) smallest = &set;
    }
    if (smallest != nullptr) take(*smallest);
  }

  bool take_first(const SetTest& fits) {
    const auto set = std::ranges::find_if(sets_, fits);
    if (set != sets_.end()) take(*set);
    return set != sets_.end();
  }

  bool take_all(const SetTest& fits) {
    for (const DependencySet& set : sets_) {
      if (fits(set)) take(set);
    }
    return std::ranges::any_of(sets_, fits);
  }

  void take(const DependencySet& set) {
    if (!taken_.insert(&set).second) return;
    if (set.kind == Kind::extra) needs_.extras.insert(set.name);
    if (set.kind == Kind::group) needs_.groups.insert(set.name);
    if (set.kind == Kind::file) needs_.files.insert(set.path);
    for (const Requirement& each : set.list.requirements) add(each, set.is_lockable() ? needs_.declared : needs_.added);
    // A constraint's address would only say where to get what nothing may need.
    std::ranges::copy_if(set.list.constraints, std::back_inserter(needs_.constraints),
                         [](const Requirement& each) { return each.address.empty() && !each.folder; });
    needs_.dropped_settings.insert(set.list.dropped_options.begin(), set.list.dropped_options.end());
  }

  std::optional<std::string> folder_of_package(const std::string& name) {
    for (const std::string& folder : needs_.locals) {
      if (manifests_.package(folder).name == name) return folder;
    }
    for (const std::string& folder : manifests_.folders()) {
      if (manifests_.package(folder).name == name) return folder;
    }
    if (!manifests_.lock()) return std::nullopt;
    for (const LockedPackage& locked : manifests_.lock()->packages) {
      if (locked.pin.name == name) return locked.pin.folder;
    }
    return std::nullopt;
  }

  void add(Requirement requirement, Requirements& into) {
    if (!requirement.folder && !requirement.name.empty()) requirement.folder = folder_of_package(requirement.name);
    if (!requirement.folder) {
      into.push_back(std::move(requirement));
    } else if (manifests_.files().tree().paths_in(*requirement.folder).empty()) {
      throw evidence::Inconclusive(evidence::Reason::no_supported_skill,
                                   "{} depends on {}, which is no folder of the commit; mend the path, or commit it.",
                                   requirement.file, *requirement.folder);
    } else {
      add_local(*requirement.folder, requirement);
    }
  }

  void add_local(const std::string& folder, const Requirement& asked) {
    Package& package = manifests_.package(folder);
    const auto add_all = [&](const Requirements& requirements, const std::string& marker) {
      for (Requirement each : requirements) {
        each.add_marker(marker);
        add(std::move(each), needs_.declared);
      }
    };
    if (needs_.locals.insert(folder).second) {
      if (package.has_dynamic_dependencies) complete_(package);
      add_all(package.dependencies, "");
    }
    for (const std::string& name : asked.extras) {
      const auto extra = package.extras.find(name);
      if (extra == package.extras.end() || !expanded_.insert({folder, name}).second) continue;
      if (base::contains(manifests_.folders(), folder)) needs_.extras.insert(name);
      add_all(extra->second, asked.marker);
    }
  }

  void note_dropped_indexes() {
    const Package& package = manifests_.package(manifests_.folder());
    for (const char* key : {"tool.uv.index", "tool.uv.index-url", "tool.uv.extra-index-url", "tool.uv.find-links",
                            "tool.poetry.source", "tool.pdm.source"}) {
      if (!value_at(package.pyproject, key).is_null())
        needs_.dropped_settings.insert(fmt::format("{} in {}", key, package.origin().file));
    }
    if (const std::string path = path_below(package.folder, "uv.toml"); manifests_.files().tree().contains(path))
      needs_.dropped_settings.insert(path);
  }

  Manifests& manifests_;
  const std::function<void(Package&)>& complete_;
  std::vector<DependencySet> sets_;
  std::set<const DependencySet*> taken_;
  std::set<std::pair<std::string, std::string>> expanded_;
  Needs needs_;
};

}  // namespace

Needs find_needs(Manifests& manifests, const TestCommand& tests, const std::string& recipe_test,
                 const std::function<void(Package&)>& complete) {
  return NeedsFinder(manifests, complete).find(tests, recipe_test);
}

}  // namespace proofgate::ecosystems::python
