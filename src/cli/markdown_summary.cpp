#include "cli/markdown_summary.hpp"

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "cli/proof_text.hpp"

namespace proofgate::cli {
namespace {

using base::code_span;

constexpr std::size_t k_max_listed_items = 10;
constexpr std::size_t k_max_span_units = 200;
constexpr std::size_t k_max_note_units = 500;
constexpr std::size_t k_max_block_units = 3000;

std::string bounded_block(std::string_view text, std::string_view language = "text") {
  return base::code_block(base::shortened(text, k_max_block_units), language);
}

std::string test_span(const evidence::TestFailure& test) {
  std::string name = code_span(test.name, k_max_span_units);
  if (test.file.empty() || test.file == test.name) return name;
  return fmt::format("{} in {}", name, code_span(test.file, k_max_span_units));
}

template <typename Item, typename Show>
std::string bullets(const std::vector<Item>& items, const Show& show) {
  std::string list;
  for (const Item& item : first_of(items, k_max_listed_items)) list += fmt::format("- {}\n", show(item));
  if (items.size() > k_max_listed_items) list += fmt::format("- and {} more\n", items.size() - k_max_listed_items);
  return list.empty() ? "" : "\n" + list;
}

std::string folded(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n<details><summary>{}</summary>\n{}\n</details>\n", title, body);
}

std::string folded_tests(std::string_view title, const proof::Tests& tests) {
  return folded(fmt::format("{} ({})", title, tests.size()), bullets(tests, test_span));
}

std::string messages_of(const proof::Tests& tests) {
  std::string text;
  for (const evidence::TestFailure& test : with_shown_messages(tests))
    text += fmt::format("\nFrom {}:\n\n{}", test_span(test), bounded_block(shown_message(test)));
  return text;
}

std::string diffs_markdown(const std::vector<proof::FileDiff>& diffs) {
  std::string text;
  for (const proof::FileDiff& diff : first_of(diffs, k_max_shown_tests)) {
    text += fmt::format("\nChanged in {}:\n\n{}", code_span(diff.path, k_max_span_units),
                        bounded_block(shown_diff(diff), "diff"));
  }
  if (diffs.size() > k_max_shown_tests) text += "\nMore files of the tests changed.\n";
  return text;
}

std::string_view icon_of(app::Standing standing) {
  const auto [label, tone] = app::look_of(standing);
  if (tone == app::Tone::good) return "✅";
  if (tone == app::Tone::bad) return "❌";
  return tone == app::Tone::doubt && label != "INCONCLUSIVE" ? "⚠️" : "❔";
}

std::string heading_of(app::Standing standing) {
  return fmt::format("## {} {}\n\n", icon_of(standing), app::look_of(standing).label);
}

std::string opening_of(const proof::Proof& proof) {
  const std::string heading = heading_of(app::standing_of(proof));
  if (proof.verdict == proof::Verdict::inconclusive) {
    return fmt::format("{}Nothing is known of the change: {}.\n\n{}", heading,
                       code_span(proof.reason_code, k_max_span_units), bounded_block(proof.reason));
  }
  // After a colon the summary names a test, which the list below does as text.
  const std::string summary = proof::grounds_of(proof);
  const auto [grounds, name] = base::cut(summary, ": ");
  return fmt::format("{}{}{}\n", heading, grounds, name.empty() ? "" : ":");
}

std::string provenance_of(const proof::Proof& proof, std::string_view key_id) {
  if (proof.id.empty()) return "**Not attested:** Proofgate could make no proof.";
  return fmt::format("Proofgate compared {}{}. {}",
                     code_span(describe_commits(proof.repository_url, proof.base, proof.change), k_max_note_units),
                     proof.project ? ", only in " + code_span(*proof.project, k_max_span_units) : "",
                     key_id.empty() ? "**Not attested:** no signing key was given."
                                    : fmt::format("Attested with the key `{}`.", key_id));
}

}  // namespace

std::string proof_markdown(const proof::Proof& proof, std::string_view key_id) {
  std::string text = opening_of(proof);
  if (proof.verdict == proof::Verdict::broken) {
    text += bullets(proof.broken, test_span) + messages_of(proof.broken);
    // Of another project.
    text += folded_tests("Changed, skipped or removed", proof.disputed);
  } else if (proof.verdict == proof::Verdict::review) {
    text += bullets(proof.disputed, test_span) + diffs_markdown(proof.diffs);
    text += folded("How they fail as the base has them", messages_of(proof.disputed));
  }
  text += proof.verdict == proof::Verdict::proven ? bullets(proof.proving, test_span)
                                                  : folded_tests("Failing without the change", proof.proving);
  text += folded_tests("Failing before, and not blamed", proof.failing_before);
  text += folded_tests("Flaky", proof.flaky);
  if (!proof.notes.empty())
    text +=
        "\nNotes:\n" + bullets(proof.notes, [](const std::string& note) { return code_span(note, k_max_note_units); });
  return fmt::format("{}\n{}\n", text, provenance_of(proof, key_id));
}

std::string run_markdown(app::Standing standing, std::string_view result, std::string_view failures) {
  std::string text = heading_of(standing) + bounded_block(base::trim(result));
  if (!failures.empty()) text += "\n" + bounded_block(base::trim(failures));
  return text;
}

}  // namespace proofgate::cli
