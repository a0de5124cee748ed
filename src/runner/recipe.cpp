#include "runner/recipe.hpp"

#include "base/text.hpp"
#include "config/settings_table.hpp"
#include "evidence/reason.hpp"
#include "signing/canonical_json.hpp"
#include "supply/services/services.hpp"

namespace proofgate::runner {
namespace {

// The kernel takes no longer argument or variable.
constexpr std::size_t k_max_recipe_text_bytes = 100'000;

std::optional<std::string> read_shell_text(const config::SettingsTable& table, std::string_view key) {
  auto text = table.text(key);
  if (text && (text->contains('\0') || text->size() > k_max_recipe_text_bytes))
    table.fail(key,
               fmt::format("holds a NUL or is longer than {} bytes; move it into a file", k_max_recipe_text_bytes));
  // A checkout with CRLF would otherwise end each line of a long command in a stray character.
  if (text) RE2::GlobalReplace(&*text, "\r\n", "\n");
  return text;
}

std::set<std::string> read_services(const config::SettingsTable& table) {
  std::vector<std::string> offered;
  std::ranges::transform(supply::service_kinds(), std::back_inserter(offered), &supply::ServiceKind::name);
  std::set<std::string> names;
  for (const std::string& name : table.texts("services")) {
    if (base::contains(offered, *names.insert(base::ascii_lower(base::trim(name))).first)) continue;
    table.fail("services", fmt::format(R"(names "{}", and there are only "{}")", base::head(name, 100),
                                       fmt::join(offered, R"(" and ")")));
  }
  return names;
}

RecipeEntry read_recipe_entry(const config::SettingsTable& table) {
  table.allow_only({"path", "ecosystem", "build", "test", "env", "services"});
  const auto path = table.text("path");
  const auto folder = path ? source::read_folder(*path) : std::nullopt;
  if (!folder) table.fail("path", R"(must be a folder of the repository, such as "." or "backend")");
  RecipeEntry entry{
      *folder, table.text("ecosystem"), {read_shell_text(table, "build"), read_shell_text(table, "test")}};
  if (entry.ecosystem) entry.ecosystem = base::ascii_lower(*entry.ecosystem);
  entry.commands.services = read_services(table);
  const config::SettingsTable variables = table.table("env");
  for (const std::string& name : variables.keys()) {
    if (!RE2::FullMatch(name, R"([A-Za-z_]\w*)"))
      variables.fail(name, "is no name for a variable; use letters, digits and _");
    entry.commands.environment[name] = read_shell_text(variables, name).value();
  }
  return entry;
}

}  // namespace

Recipe parse_recipe(std::string_view text) {
  const auto file = config::SettingsTable::parse(text, k_recipe_file);
  // The file's other keys are the policy's.
  for (const std::string& key : file.keys()) {
    if (key != k_recipe_key && base::ascii_lower(key).starts_with("project"))
      file.fail(key, "is unknown; write [[projects]]");
  }
  Recipe recipe;
  for (const config::SettingsTable& table : file.tables(k_recipe_key)) recipe.push_back(read_recipe_entry(table));
  return recipe;
}

Recipe read_recipe(const source::Tree& tree) {
  try {
    return parse_recipe(tree.read(k_recipe_file).value_or(""));
  } catch (const base::UsageError& mistake) {
    throw evidence::Inconclusive(evidence::Reason::no_supported_skill, "Mend the recipe and commit it: {}",
                                 mistake.what());
  }
}

Recipe with_builds_of(const Recipe& own, Recipe other) {
  for (RecipeEntry& entry : other) {
    const auto same = std::ranges::find_if(
        own, [&](const RecipeEntry& each) { return each.folder == entry.folder && each.ecosystem == entry.ecosystem; });
    if (same == own.end()) continue;
    entry.commands.build = same->commands.build;
    entry.commands.services.insert(same->commands.services.begin(), same->commands.services.end());
  }
  return other;
}

std::string recipe_hash(const Recipe& recipe) {
  Json entries = Json::array();
  for (const auto& [folder, ecosystem, commands] : recipe) {
    entries.push_back({{"path", source::folder_text(folder)},
                       {"ecosystem", base::or_null(ecosystem)},
                       {"build", base::or_null(commands.build)},
                       {"test", base::or_null(commands.test)},
                       {"env", commands.environment}});
    // A recipe without any keeps the hash that it had before there were services.
    if (!commands.services.empty()) entries.back()["services"] = commands.services;
  }
  return signing::canonical_hash(entries);
}

}  // namespace proofgate::runner
