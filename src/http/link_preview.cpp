#include "http/link_preview.hpp"

#include "app/service/run_standing.hpp"
#include "base/text.hpp"
#include "evidence/wire_types.hpp"

namespace proofgate::http {
namespace {

std::string html_escaped(std::string_view text) { return base::markup_escaped(base::printable(text), "&<>\"'"); }

std::string outcome_in_words(const evidence::Report& report) {
  if (report.reason_code) return fmt::format("Nothing was proved: {}.", *report.reason_code);
  if (const evidence::Check* failed = report.deciding_check()) return fmt::format("Failed at: {}.", failed->title);
  const evidence::Check* counted = report.test_count_check();
  return counted == nullptr ? "Its scripts exited 0." : fmt::format("Tests: {}", counted->summary);
}

LinkPreview preview_of(const app::RatedRun& rated) {
  const std::string_view label = app::look_of(rated.standing).label;
  if (rated.fault) {
    return {fmt::format("{}: a Proofgate receipt", label),
            fmt::format("It fails its check, so nothing that it says is shown: {}.", *rated.fault)};
  }
  const evidence::Subject& subject = rated.run.subject;
  const std::string title =
      fmt::format("{}: {} at {:.7}", label, evidence::repository_name(subject.repository_url), subject.commit);
  if (!rated.report) return {title, "The run ended without a receipt, and says nothing about the commit."};
  const auto tests_from = evidence::tests_from(*rated.report);
  return {tests_from ? fmt::format("{}, with the tests of {:.7}", title, *tests_from) : title,
          fmt::format("The {}, run in an offline sandbox and signed by Proofgate. {}", subject.ref.text(),
                      outcome_in_words(*rated.report))};
}

}  // namespace

std::string LinkPreview::tags() const {
  return fmt::format(R"(<title>{0}</title>
    <meta name="description" content="{1}" />
    <meta property="og:site_name" content="Proofgate" />
    <meta property="og:type" content="website" />
    <meta property="og:title" content="{0}" />
    <meta property="og:description" content="{1}" />
    <meta name="twitter:card" content="summary" />)",
                     html_escaped(title), html_escaped(description));
}

LinkPreview run_preview(const Call& call) {
  try {
    const app::RatedRun rated = app::rate_run(call.service, call.caller, call.id());
    // Chats keep a preview, so it says nothing that is about to change.
    return rated.run.is_final() ? preview_of(rated) : LinkPreview{};
  } catch (const app::NotFound&) {
    return {};
  }
}

}  // namespace proofgate::http
