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

void add_to_table(const proof::RunUsed& use, const store::Run& run, std::string_view listing, TestTable& table) {
  // One run of all projects may have served each of them.
  const auto only_in = use.project && !run.request.project ? source::read_folder(*use.project) : std::nullopt;
  for (auto& [id, tally] : proof::results_of(run.report.value(), run.observations, listing).tests) {
    if (only_in && !source::is_within(id.file, *only_in)) continue;
    // A file that the run did not select may pass as a whole.
    if (run.request.tests_from && id.name == id.file && tally.failed == 0) continue;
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

std::vector<ComparedTests::Row> ComparedTests::rows_of(const std::vector<proof::RunUsed>& shown) const {
  TestTable table;
  for (const proof::RunUsed& use : shown)
    add_to_table(use, runs_.find(use.id).value(), test_listing_of(runs_, use.id), table);
  std::map<std::pair<bool, bool>, std::vector<Row>> by_place;
  while (!table.empty()) {
    const TestTable::value_type& test = *table.begin();
    const proof::TestId& id = test.first.second;
    by_place[place_in_table(test.second)].push_back(
        {base::ascii_lower(id.name + "\n" + id.file), base::dump_json(table_row_json(test))});
    table.erase(table.begin());
  }
  std::vector<Row> rows;
  for (auto& [place, more] : by_place) std::ranges::move(more, std::back_inserter(rows));
  return rows;
}

Json ComparedTests::page(const proof::Proof& proof, const Caller& caller, const ComparedTestsQuery& query) {
  std::vector<proof::RunUsed> shown = proof.runs;
  std::erase_if(shown, std::mem_fn(&proof::RunUsed::is_rerun));
  const std::size_t hidden_runs = std::erase_if(shown, [&](const proof::RunUsed& use) {
    const auto run = runs_.summarize({.id = use.id});
    return run.empty() || !caller.may_read(run.front().audience);
  });

  const std::unique_lock lock(mutex_, std::chrono::milliseconds(200));
  if (!lock) throw Busy("The tests of a large proof are being compared; try again.");
  if (Json source = proof::runs_json(shown); source != source_) {
    source_ = nullptr;
    rows_.clear();
    rows_ = rows_of(shown);
    source_ = std::move(source);
  }
  const std::string search = base::ascii_lower(query.search);
  Json tests = Json::array();
  std::size_t total = 0;
  for (const Row& row : rows_) {
    if (!row.searched_text.contains(search)) continue;
    if (total++ >= query.offset && tests.size() < query.limit) tests.push_back(base::parse_json(row.json));
  }
  return {{"tests", std::move(tests)}, {"total", total}, {"hiddenRuns", hidden_runs}};
}

void ComparedTests::forget() {
  const std::scoped_lock lock(mutex_);
  source_ = nullptr;
  rows_ = std::vector<Row>();
}

}  // namespace proofgate::app
