#include "app/proofs/compared_tests.hpp"

#include "app/proofs/proof_runs.hpp"
#include "base/text.hpp"

namespace proofgate::app {
namespace {

struct SideResult {
  const proof::RunUsed* run;
  results::Outcome outcome;
  std::string message;
};

using SideResults = std::map<proof::Side, SideResult>;
// By the project's folder and the test.
using TestTable = std::map<std::pair<std::optional<std::string>, proof::TestId>, SideResults>;

results::Outcome outcome_of_tally(const proof::Tally& tally) {
  using results::Outcome;
  return tally.failed > 0 ? Outcome::failed : tally.passed > 0 ? Outcome::passed : Outcome::skipped;
}

void add_to_table(const proof::RunUsed& use, const store::Run& run, std::string_view listing, const std::string& search,
                  TestTable& table) {
  // One run of all projects may have served each of them.
  const auto only_in = use.project && !run.request.project ? source::read_folder(*use.project) : std::nullopt;
  for (auto& [id, tally] : proof::results_of(run.report.value(), run.observations, listing).tests) {
    if (only_in && !source::is_within(id.file, *only_in)) continue;
    // A file that the run did not select may pass as a whole.
    if (run.request.tests_from && id.name == id.file && tally.failed == 0) continue;
    if (!base::ascii_lower(id.name).contains(search) && !base::ascii_lower(id.file).contains(search)) continue;
    table[{use.project, id}].insert_or_assign(use.side,
                                              SideResult{&use, outcome_of_tally(tally), std::move(tally.message)});
  }
}

// The lowest is shown first.
std::pair<bool, bool> place_in_table(const SideResults& sides) {
  std::set<results::Outcome> outcomes;
  for (const auto& [side, result] : sides) outcomes.insert(result.outcome);
  const bool is_steady =
      outcomes.size() == 1 && sides.contains(proof::Side::base) && sides.contains(proof::Side::change);
  return {is_steady, !outcomes.contains(results::Outcome::failed)};
}

Json table_row_json(const TestTable::value_type& test) {
  const auto& [project, id] = test.first;
  Json json{{"name", id.name}, {"file", id.file}, {"project", base::or_null(project)}};
  for (const auto& [side, result] : test.second) {
    json["results"][std::string(base::name_of(side))] = {
        {"runId", result.run->id}, {"outcome", base::name_of(result.outcome)}, {"message", result.message}};
  }
  return json;
}

}  // namespace

Json compared_tests_json(const proof::Proof& proof, store::RunStore& runs, const Caller& caller,
                         const ComparedTestsQuery& query) {
  TestTable table;
  std::size_t hidden_runs = 0;
  for (const proof::RunUsed& use : proof.runs) {
    if (use.is_rerun) continue;
    const auto run = runs.find(use.id);
    if (run && caller.may_read(run->request.audience)) {
      add_to_table(use, *run, test_listing_of(runs, use.id), base::ascii_lower(query.search), table);
    } else {
      ++hidden_runs;
    }
  }
  std::vector<std::pair<std::pair<bool, bool>, const TestTable::value_type*>> rows;
  for (const auto& test : table) rows.emplace_back(place_in_table(test.second), &test);
  std::ranges::stable_sort(rows, {}, [](const auto& row) { return row.first; });
  Json tests = Json::array();
  for (std::size_t at = query.offset; at < rows.size() && tests.size() < query.limit; ++at)
    tests.push_back(table_row_json(*rows[at].second));
  return {{"tests", std::move(tests)}, {"total", rows.size()}, {"hiddenRuns", hidden_runs}};
}

}  // namespace proofgate::app
