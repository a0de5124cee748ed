#include <gmock/gmock.h>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "cli/annotations.hpp"
#include "cli/markdown_summary.hpp"

namespace proofgate::cli {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

proof::Proof broken_proof(proof::Tests tests) {
  return {{.verdict = proof::Verdict::broken, .broken = std::move(tests)}, "id"};
}

std::string place_of_failure(const std::string& file, const std::string& message) {
  return std::string(base::cut(github_annotations(broken_proof({{"t", file, message}})), "title=").first);
}

std::string place_of_dispute(const std::string& message, const std::string& diff) {
  proof::Proof proof{{.verdict = proof::Verdict::review, .disputed = {{"t", "a.js", message}}}};
  proof.diffs = {{"a.js", diff}};
  return std::string(base::cut(github_annotations(proof), "title=").first);
}

TEST(Annotations, TakeTheLineFromTheFirstMentionOfTheTestsOwnFile) {
  EXPECT_EQ(place_of_failure("test/a.js", "at sum (/work/index.js:3:1)\n at x (file:///work/test/a.js:12:7)"),
            "::error file=test/a.js,line=12,");
  EXPECT_EQ(place_of_failure("pkg/a_test.go", "    data_test.go:4: no\n    a_test.go:9: got 3"),
            "::error file=pkg/a_test.go,line=9,");
  EXPECT_EQ(place_of_failure("api/tests/a.py", "E  assert 1 == 2\ntests/a.py:5: AssertionError"),
            "::error file=api/tests/a.py,line=5,");
  EXPECT_EQ(place_of_failure("a.py", "  File \"/work/a.py\", line 8, in test"), "::error file=a.py,line=8,");
  EXPECT_EQ(place_of_failure("my tests/a (1).js", "at x (/work/my tests/a (1).js:2:7)"),
            "::error file=my tests/a (1).js,line=2,");
  EXPECT_EQ(place_of_failure("test/a.js", "at /work/other/a.js:3:1"), "::error file=test/a.js,");
  EXPECT_EQ(place_of_failure("", "at /work/a.js:3:1"), "::error ");
}

TEST(Annotations, PutADisputeOnTheChangedLineNearestToTheFailure) {
  const std::string diff = "@@ -1,2 +1,4 @@\n+one\n+two\n a\n b\n@@ -20,3 +22,3 @@\n c\n-old\n+new\n d\n";
  EXPECT_EQ(place_of_dispute("at /work/a.js:21:1", diff), "::warning file=a.js,line=23,");
  EXPECT_EQ(place_of_dispute("", diff), "::warning file=a.js,line=1,");
  EXPECT_EQ(place_of_dispute("a.js:3", "@@ -1,3 +1,2 @@\n a\n b\n-last\n"), "::warning file=a.js,line=2,");
  EXPECT_EQ(place_of_dispute("a.js:1", "@@ -1 +0,0 @@\n-all\n"), "::warning file=a.js,");
}

TEST(Annotations, EscapeWhatWouldEndAPropertyOrALine) {
  EXPECT_EQ(
      github_annotations(broken_proof({{"a,line=1::b", "c%0A:d", "e\n::error::100%"}})),
      "::error file=c%250A%3Ad,title=Broken%3A a%2Cline=1%3A%3Ab::This fails with the change.%0Ae%0A::error::100%25\n");
}

TEST(CiFiles, StayWithinGitHubsLimits) {
  const std::string large(8000, '`');
  proof::Tests tests;
  for (int count = 0; count < 500; ++count) tests.push_back({large, large + "f", std::to_string(count) + large});
  for (const proof::Verdict verdict : {proof::Verdict::broken, proof::Verdict::review}) {
    proof::Proof proof{{verdict, tests, tests, tests, tests, tests, {}, "", "", std::vector(500, large)}, "id", large};
    proof.diffs.assign(20, {large, large});
    const std::string markdown = proof_markdown(proof, "");
    EXPECT_LT(markdown.size(), 65'536);
    EXPECT_THAT(markdown, HasSubstr("\n- and 490 more\n"));
    EXPECT_EQ(base::lines(github_annotations(proof)).size(), 20);
  }
}

TEST(ProofMarkdown, SaysWhyThereIsNoVerdictAndWhetherItIsAttested) {
  const proof::Proof none{{.reason_code = "TIMEOUT", .reason = "It took\ntoo long."}};
  EXPECT_THAT(proof_markdown(none, ""),
              AllOf(StartsWith("## ❔ INCONCLUSIVE\n"), HasSubstr("```text\nIt took\ntoo long.\n```"),
                    HasSubstr("**Not attested:**")));
  EXPECT_EQ(github_annotations(none), "::error title=INCONCLUSIVE::TIMEOUT: It took%0Atoo long.\n");
  EXPECT_THAT(proof_markdown(broken_proof({{"a: *b*", "", ""}}), "pg-1"),
              AllOf(StartsWith("## ❌ BROKEN\n\n1 new failure:\n\n- `a: *b*`\n\n"),
                    HasSubstr("Attested with the key `pg-1`.")));
}

TEST(ProofMarkdown, LetsNoTextEndItsCode) {
  EXPECT_EQ(base::code_span("`a``\nb", 20), "``` `a`` b ```");
  EXPECT_EQ(base::code_span("`````", 20), "```` ``` `` ````");
  EXPECT_EQ(base::code_span("abc", 2), "`ab…`");
  EXPECT_EQ(base::code_block("a\n ````\n# b"), "```text\na\n     ````\n# b\n```\n");
}

}  // namespace
}  // namespace proofgate::cli
