#include "http/link_preview.hpp"

#include "base/text.hpp"
#include "evidence/receipt_text.hpp"

namespace proofgate::http {
namespace {

std::string html_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : base::printable(text)) {
    const bool is_markup = std::string_view("&<>\"'").contains(letter);
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

std::string outcome_in_words(const evidence::Report& report) {
  if (report.reason_code) return fmt::format("Nothing was proved: {}.", *report.reason_code);
  if (const evidence::Check* failed = report.deciding_check()) return fmt::format("Failed at: {}.", failed->title);
  const evidence::Check* counted = report.test_count_check();
  return counted == nullptr ? "Its scripts exited 0." : fmt::format("Tests: {}", counted->summary);
}

LinkPreview preview_of(const evidence::Report& report) {
  const evidence::Subject& subject = report.subject;
  std::string_view repository = subject.repository_url;
  if (repository.starts_with("https://")) repository = base::cut(repository, "github.com/").second;
  const auto tests_from = evidence::tests_from(report);
  return {fmt::format("{}: {} at {}{}", base::name_of(report.verdict), repository, subject.commit.substr(0, 7),
                      tests_from ? ", with the tests of " + tests_from->substr(0, 7) : ""),
          fmt::format("The {}, run in an offline sandbox and signed by Proofgate. {}", subject.ref.text(),
                      outcome_in_words(report))};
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
    return preview_of(evidence::report_of(call.archive().receipt(call.id()).text));
  } catch (const app::NotFound&) {
    return {};
  }
}

}  // namespace proofgate::http
