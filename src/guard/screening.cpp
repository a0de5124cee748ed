#include "guard/screening.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "guard/server_tools.hpp"

namespace proofgate::guard {
namespace {

using shell::Detail;
using shell::FileUse;
using shell::Reach;
using Files = std::optional<std::vector<fs::path>>;

constexpr std::uintmax_t k_max_script_bytes = base::k_mib;

shell::Surroundings surroundings_of(const Workplace& workplace) {
  shell::Surroundings around = workplace.surroundings;
  around.variables["PWD"] = {workplace.folder};
  around.variables["TMPDIR"] = {"/tmp"};
  around.variables["$(mktemp)"] = {"/tmp/made-by-mktemp"};
  around.variables["$(git rev-parse --show-toplevel)"] = {workplace.project};
  around.read_script = [&](const std::string& path) -> std::optional<std::string> {
    const fs::path file = workplace.locate(path);
    std::error_code missing;
    if (!is_regular_file(file, missing) || file_size(file, missing) > k_max_script_bytes) return std::nullopt;
    std::string text(base::without_bom(base::read_file(file)));
    std::erase(text, '\r');
    return text;
  };
  around.is_folder = [&](const std::string& path) {
    std::error_code missing;
    return is_directory(workplace.locate(path), missing) || path == "/tmp/made-by-mktemp";
  };
  around.exists = [&](const std::string& path) { return is_present(workplace.locate(path)); };
  around.git_alias = [&](const std::string& folder, const std::string& name) {
    const fs::path top = source::repository_around(workplace.locate(folder)).value_or("/");
    return source::WorkingTree(top, workplace.deadline).settings()["alias." + base::ascii_lower(name)];
  };
  return around;
}

std::vector<Step> steps_of(const ToolCall& call, const Workplace& workplace, Scrutiny scrutiny) {
  std::vector<Step> steps;
  const auto add_script = [&](const std::string& script) {
    for (shell::Effect& effect : shell::effects_of(script, surroundings_of(workplace)).effects)
      steps.push_back({std::move(effect)});
  };
  if (call.kind == ToolCall::Kind::shell) add_script(call.script);
  for (FileUse use : call.files) {
    const auto old =
        base::trim(call.cut_text).empty() ? std::nullopt : surroundings_of(workplace).read_script(use.path.text);
    if (old && base::lines(*old) == base::lines(call.cut_text)) use.kind = FileUse::Kind::empty;
    const char* verb = !use.writes() ? "read" : use.kind == FileUse::Kind::remove ? "delete" : "edit|overwrite|create";
    steps.push_back({{.reach = use.writes() ? Reach::works : Reach::reads,
                      .verb = verb,
                      .text = std::string(base::name_of(use.kind)) + " " + use.path.text,
                      .details = {{Detail::Kind::path, use.path}},
                      .files = {use}}});
  }
  if (call.kind == ToolCall::Kind::server_tool) {
    ServerCall server_call = read_server_call(call, workplace, scrutiny);
    std::ranges::for_each(server_call.scripts, add_script);
    steps.push_back({std::move(server_call.effect), false});
  }
  return steps;
}

// A guess at a computed path will do for what must not be touched: it can only protect more.
Files find_files(const FileUse& use, bool is_literal, const Workplace& workplace, Step& step) {
  const fs::path path = workplace.locate(use.path.text);
  const Files files = is_literal ? std::vector{path} : workplace.matches(path);
  for (const fs::path& file : files.value_or(std::vector{fs::path(base::cut(path.native(), "/**/").first)}))
    step.files.push_back({use.kind, file, use.recursive});
  return use.path.known ? files : std::nullopt;
}

// Users name a project's files from its top, and need not ask for what is harmless.
void fit_details(shell::Effect& effect, const std::set<std::string>& harmless_paths, const Workplace& workplace) {
  std::erase_if(effect.details, [&](const Detail& detail) {
    const bool is_here = detail.role == Detail::Role::at && detail.word.text == workplace.folder.native();
    return detail.kind == Detail::Kind::path && (is_here || harmless_paths.contains(detail.word.text));
  });
  for (Detail& detail : effect.details) {
    if (detail.kind == Detail::Kind::path && detail.word.known && detail.word.text.starts_with('/'))
      detail.word.text = workplace.short_name(workplace.locate(detail.word.text));
  }
}

// Such as a commit in another repository.
bool works_elsewhere(const shell::Effect& effect, const Workplace& workplace) {
  const shell::Word& folder = effect.origin.folder;
  if (effect.reach != Reach::works || !folder.known || folder.text == workplace.folder.native()) return false;
  const fs::path place = workplace.locate(folder.text);
  return !base::lies_within(place, workplace.project) && !workplace.is_scratch(place / "x");
}

void extend_prelude(const Step& step, const Workplace& workplace, Prelude& prelude) {
  const shell::Effect& effect = step.effect;
  if (effect.reach != Reach::reads) prelude.acts = effect.text;
  if (effect.origin.machine != shell::Origin::Machine::local) return;
  if (effect.moves_refs) prelude.moves_refs = effect.text;
  if (effect.switches_to) prelude.branch = effect.switches_to;
  if (effect.tags) prelude.tags.push_back(*effect.tags);
  // A project's own scripts are part of what was verified, so only what the agent adds is doubted.
  if (effect.origin.in_file) return;
  const bool is_steady =
      effect.reach == Reach::reads || effect.shipment || (!effect.verb.empty() && effect.verb != "run");
  if (!is_steady) prelude.doubtful = effect.text;
  for (const Touch& touch : step.files) {
    if (touch.kind < FileUse::Kind::edit || !base::lies_within(touch.path, workplace.project)) continue;
    const std::string name = workplace.short_name(touch.path);
    (has_part_in("outputs", name) || has_part_in("generated", name) ? prelude.doubtful : prelude.edits) = effect.text;
  }
}

Shipment placed(const shell::Shipment& shipment, const Prelude& prelude, const Workplace& workplace) {
  const shell::Word& folder = shipment.folder;
  return {shipment, folder.known ? std::optional(workplace.locate(folder.text)) : std::nullopt, prelude};
}

// However it is set, such a variable sends gh to another repository than the folder's.
void doubt_redirected_merges(const ToolCall& call, std::vector<Step>& steps) {
  for (Step& merge : steps) {
    if (!merge.shipment || merge.shipment->kind != shell::Shipment::Kind::merge) continue;
    static const RE2 name(R"(\b(GH_(?:REPO|HOST|CONFIG_DIR)|GIT_(?:DIR|CONFIG\w*))\b)");
    RE2::PartialMatch(call.script, name, &merge.shipment->doubt);
    for (const Step& step : steps) RE2::PartialMatch(step.effect.source, name, &merge.shipment->doubt);
  }
}

}  // namespace

std::vector<Step> screen(const ToolCall& call, const Workplace& workplace, Scrutiny scrutiny) {
  std::vector<Step> steps = steps_of(call, workplace, scrutiny);
  std::vector<Files> files_of_uses;
  std::vector<fs::path> written;
  for (Step& step : steps) {
    for (const FileUse& use : step.effect.files) {
      files_of_uses.push_back(find_files(use, call.kind == ToolCall::Kind::files && use.writes(), workplace, step));
      if (use.writes() && files_of_uses.back()) std::ranges::copy(*files_of_uses.back(), std::back_inserter(written));
    }
  }
  LossCheck check(workplace, std::move(written));
  Prelude prelude;
  auto files = files_of_uses.begin();
  for (Step& step : steps) {
    shell::Effect& effect = step.effect;
    std::set<std::string> harmless_paths;
    for (const FileUse& use : effect.files) {
      auto losses = use.writes() ? check.follow(use, *files, effect.origin.in_file) : std::vector<Loss>();
      if (losses.empty() && use.kind == FileUse::Kind::remove) harmless_paths.insert(use.path.text);
      std::ranges::move(losses, std::back_inserter(step.losses));
      ++files;
    }
    for (const Loss& loss : step.losses) effect.reach = std::max(effect.reach, loss.reach);
    if (works_elsewhere(effect, workplace)) effect.reach = Reach::opaque;
    if (!step.is_harmless()) fit_details(effect, harmless_paths, workplace);
    if (effect.shipment) step.shipment = placed(*effect.shipment, prelude, workplace);
    extend_prelude(step, workplace, prelude);
  }
  doubt_redirected_merges(call, steps);
  return steps;
}

}  // namespace proofgate::guard
