#include "app/runs/test_results.hpp"

#include "base/text.hpp"
#include "results/json_lines.hpp"
#include "results/junit_writer.hpp"
#include "results/outcome_hash.hpp"

namespace proofgate::app {

std::string junit_of(store::RunStore& runs, const store::Run& run) {
  results::JunitWriter writer;
  results::JsonLinesReader reader([&](const results::TestResult& result) { writer.add(result); });
  results::OutcomeHash hash;
  std::int64_t pages = 0;
  while (const auto page = runs.read_test_results(run.id, pages)) {
    reader.feed(*page);
    hash.add(*page);
    ++pages;
  }
  const auto signed_hash = run.report ? results::signed_outcome_hash(*run.report) : std::nullopt;
  if (pages == 0) {
    throw base::Error(fmt::format("Run {} has no results test by test{}", run.id,
                                  signed_hash ? " on this machine; export them where it ran."
                                              : ": no test runner's report was seen. Its log has what was printed."));
  }
  if (hash.finish() != signed_hash) {
    throw base::Error(fmt::format(
        "The stored results of run {} are not those that its receipt signs. Verify the commit again.", run.id));
  }
  return writer.finish(fmt::format("{} at {}", run.request.subject.repository_url, run.request.subject.commit));
}

Json test_page_json(const RunArchive& archive, const std::string& id, const std::optional<std::string>& cursor) {
  const store::RunView run = archive.view(id);
  const auto page = base::parse_number<std::uint16_t>(cursor.value_or("0"));
  const auto lines = page ? archive.test_results(run, *page) : std::nullopt;
  if (!lines) return {{"tests", Json::array()}, {"nextCursor", nullptr}};
  Json tests = Json::array();
  for (const std::string_view line : base::lines(*lines)) {
    tests.push_back(base::json_or_null(line));
    if (!tests.back().is_object())
      throw base::Error(fmt::format("The stored results of run {} are damaged; verify its commit again.", id));
  }
  const bool has_more = archive.test_results(run, *page + 1).has_value();
  return {{"tests", std::move(tests)}, {"nextCursor", has_more ? Json(std::to_string(*page + 1)) : Json()}};
}

}  // namespace proofgate::app
