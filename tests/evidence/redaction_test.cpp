#include "evidence/redaction.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "evidence/bundle_redaction.hpp"

namespace proofgate::evidence {
namespace {

std::string with_mark(std::string_view pattern, std::string_view text) {
  return fmt::format("{}{}{}", pattern.substr(0, pattern.find("§")), text, pattern.substr(pattern.find("§") + 2));
}

TEST(Redaction, LeavesWords) {
  for (const char* text : {
           "✔ auth: rejects an expired session",
           "not ok 3 - password: rejects a short one",
           "authorization: basic users cannot delete",
           "SyntaxError: Unexpected token: }",
           "Unexpected token: 'export' in test/auth.test.ts",
           "-   token: 'old-value',\n+   token: 'new-value',",
           R"(-   "accessToken": "abc123",)",
           "  ✓ accepts a bearer token in the header",
           "> cookie@1.0.0 test",
           "const token = tokens.find(token=>token.id === id);",
           "{ password: undefined, secret: null, auth: true }",
           "PWD=/work OLDPWD=/ max_tokens=100 author=me",
           "NPM_TOKEN=$NPM_TOKEN API_KEY=\"${KEY}\" TOKEN=$(cat file) npm publish",
           "grep -r \"password=\" src",
           "deploy --token --dry-run",
           "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 at https://host/a:b/c@d",
       }) {
    EXPECT_EQ(redact(text), text);
  }
}

TEST(Redaction, HidesAValueThatIsGivenToACredentialAndNothingElse) {
  for (const char* pattern : {
           "NPM_TOKEN=§ npm publish",
           "PGPASSWORD=§ psql -c 'drop table a'",
           "export DB_PASS='§'; run",
           "MYSQL_PWD=\"§\" mysql",
           "STRIPE_KEY=§; deploy",
           "SECRET_KEY_BASE=§",
           "//host/:_authToken=§",
           "vercel --token § --prod",
           "run --verbose --api-key § now",
           "run --token --password §",
           "mysql --password=§ db",
           "curl -H 'Authorization: Bearer §' https://host",
           "curl -H \"authorization: token §\" https://host",
           "Proxy-Authorization: Basic §",
           "curl -H 'X-Api-Key: §' -H 'Accept: text'",
           "curl -H 'PRIVATE-TOKEN: §' host",
           "curl 'https://host/?access_token=§'",
           R"({"Authorization": "Bearer §"})",
           R"({"auth":{"user":"me","password":"§"},"n":1})",
           R"(curl -d "{\"client_secret\":\"§\"}")",
           "password: §\nuser: me",
           "aws_secret_access_key = §",
       }) {
    for (const char* secret : {"hunter", "s3cr3t!/+="}) {
      EXPECT_EQ(redact(with_mark(pattern, secret)), with_mark(pattern, "[REDACTED]"));
    }
  }
}

TEST(Redaction, HidesAGeneratedValueAfterAnyCredentialWord) {
  for (const char* pattern : {"token: § expired", R"({"myToken": "§", "n": 1})", "sent bearer § to it", "Cookie: §"})
    EXPECT_EQ(redact(with_mark(pattern, "9fceb02d0ae598e95dc970b7")), with_mark(pattern, "[REDACTED]"));
}

TEST(Redaction, HidesKnownShapesAnywhere) {
  const std::string filler(40, 'x');
  for (const char* start : {"ghp_", "github_pat_", "sk-", "glpat-", "npm_", "xoxb-", "sk_live_", "hf_", "AIza",
                            "pypi-AgE", "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0."}) {
    EXPECT_EQ(redact(fmt::format("got {}{} back", start, filler)), "got [REDACTED] back");
  }
  EXPECT_EQ(redact("postgres://user:abc@host/db"), "postgres://[REDACTED]@host/db");
}

TEST(Redaction, FollowsAPrivateKeyAcrossCalls) {
  Redactor redactor;
  std::string text = redactor.redact("a\n-----BEGIN PRIVATE KEY-----\nMC4C\n");
  text += redactor.redact("AQAw\n");
  text += redactor.redact("-----END PRIVATE KEY-----\nb\n");
  EXPECT_EQ(text, "a\n[REDACTED]\nb\n");
}

std::string text_of_credential_pieces() {
  const auto piece = rc::gen::element<std::string>("token", "Bearer", "Authorization", "--secret", "=", ":", " ", "\"",
                                                   "\n", "abc", "//u:p@", ",", "[REDACTED]", "password");
  return fmt::format("{}", fmt::join(*rc::gen::container<std::vector<std::string>>(piece), ""));
}

RC_GTEST_PROP(Redaction, ChangesNothingOnASecondPass, ()) {
  const std::string once = redact(text_of_credential_pieces());
  RC_ASSERT(redact(once) == once);
}

TEST(BundleRedaction, AppliesEachRowOfTheProfile) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Authorization: Basic abc", "Authorization:[REDACTED]"},
      {"got npm_" + std::string(20, 'x') + " back", "got [REDACTED] back"},
      {"at https://:abc@host/", "at https://[REDACTED]@host/"},
      {"x-api-key: two words\nnext", "x-api-key:[REDACTED]\nnext"},
      {"DATABASE_URL= 'quoted'", "DATABASE_URL=[REDACTED]"},
  };
  for (const auto& [record, expected] : cases) {
    EXPECT_FALSE(is_redacted_for_bundle(record)) << record;
    EXPECT_EQ(redact_for_bundle(record), expected);
  }
  for (const char* record : {"a bearer abc", "run --token abc", "{\"a\":[{\"secret\":\n1}]}"})
    EXPECT_FALSE(is_redacted_for_bundle(record)) << record;
}

TEST(BundleRedaction, AddsNoRuleOfItsOwnToAVerifier) {
  for (const char* record : {"myToken: 5", "-----BEGIN PRIVATE KEY-----", "Unexpected token }", "Bearer [REDACTED]",
                             R"({"token":[REDACTED], "n": 1})", "Authorization: [REDACTED]", "--token [REDACTED]"}) {
    EXPECT_TRUE(is_redacted_for_bundle(record)) << record;
  }
}

TEST(BundleRedaction, GivesUpOnAMentionOrAnEscape) {
  for (const char* record : {"Unexpected token", "test/auth.test.ts", "> cookie@1.0.0 test", "100%cf", "\\u0074oken"})
    EXPECT_EQ(redact_for_bundle(record), std::nullopt) << record;
  EXPECT_EQ(redact_for_bundle("100% done by its author"), "100% done by its author");
}

}  // namespace
}  // namespace proofgate::evidence
