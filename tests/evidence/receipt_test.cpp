#include "evidence/receipt.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "base/encoding.hpp"
#include "evidence/attestation.hpp"
#include "evidence/observations.hpp"

namespace proofgate::evidence {
namespace {

Report passing_report() {
  const std::string commit(40, 'a');
  return {.run_id = "00000000-0000-4000-8000-000000000001",
          .subject = {"https://github.com/owner/name", commit, {RefType::commit, commit}, {std::string(64, 'b')}},
          .verdict = Verdict::pass,
          .checks = {{.id = "test", .stage = Stage::test, .title = "Test", .outcome = Outcome::passed}},
          .completed_at = "2026-01-02T03:04:05.678Z"};
}

const signing::Signer& receipt_signer() {
  static const signing::Signer signer{"key", signing::PrivateKey(std::string(32, 'k'))};
  return signer;
}

std::optional<signing::PublicKey> find_receipt_key(const std::string& id) {
  return id == "key" ? std::optional(receipt_signer().key.public_key()) : std::nullopt;
}

std::optional<ReceiptFault> fault_of(std::string_view text) { return check_receipt(text, find_receipt_key).fault; }

Json statement_of(const Report& report) {
  const Json envelope = base::parse_json(issue_attestation(report, "hash", {}, receipt_signer()));
  return base::parse_json(base::from_base64(envelope.at("payload").get<std::string>()).value());
}

// Of a passing run's statement, changed and then signed again with the right key.
std::optional<AttestationFault> fault_when_signed(const Json& changes,
                                                  const std::string& type = "application/vnd.in-toto+json") {
  Json statement = statement_of(passing_report());
  statement.merge_patch(changes);
  const std::string payload = statement.dump();
  const std::string signature =
      receipt_signer().key.sign(fmt::format("DSSEv1 {} {} {} {}", type.size(), type, payload.size(), payload));
  return check_attestation(
             {{"payloadType", type},
              {"payload", base::to_base64(payload)},
              {"signatures", Json::array({{{"sig", base::to_base64(signature, base::Base64::url_unpadded)}}})}},
             find_receipt_key)
      .fault;
}

TEST(Attestation, NeedsItsTypeAndSubjectBesideAGoodSignature) {
  EXPECT_EQ(fault_when_signed(Json::object()), std::nullopt);
  EXPECT_EQ(fault_when_signed(Json::object(), "text/plain"), AttestationFault::unknown_type);
  EXPECT_EQ(fault_when_signed({{"_type", "other"}}), AttestationFault::unknown_type);
  EXPECT_EQ(fault_when_signed({{"predicateType", "other"}}), AttestationFault::unknown_type);
  EXPECT_EQ(fault_when_signed({{"subject", Json::array()}}), AttestationFault::subject_mismatch);
  EXPECT_EQ(fault_when_signed({{"predicate", {{"result", "PASSED"}}}}), AttestationFault::invalid_attestation);
}

TEST(Attestation, OfOtherTestsOrOfNoneIsNoPassedTestResult) {
  Report report = passing_report();
  const Json ordinary = statement_of(report);
  EXPECT_EQ(ordinary.at("predicate").at("result"), "WARNED");
  report.checks.push_back(tests_from_check(std::string(40, 'c')));
  report.checks.back().outcome = Outcome::passed;
  EXPECT_NE(statement_of(report).at("predicateType"), ordinary.at("predicateType"));
}

TEST(Receipt, IsNeverIssuedForAPassWithAFailedCheck) {
  Report report = passing_report();
  EXPECT_EQ(fault_of(issue_receipt(report, receipt_signer()).text), std::nullopt);
  report.checks.front().outcome = Outcome::failed;
  EXPECT_THROW(issue_receipt(report, receipt_signer()), base::JsonError);
}

RC_GTEST_PROP(Receipt, IsNotValidWithAnyBitChangedOrWhenCutShort, ()) {
  std::string text = issue_receipt(passing_report(), receipt_signer()).text;
  const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
  RC_ASSERT(fault_of(text.substr(0, at)).has_value());
  text[at] = static_cast<char>(text[at] ^ (1 << *rc::gen::resize(100, rc::gen::inRange(0, 8))));
  RC_ASSERT(fault_of(text).has_value());
}

TEST(StandingVerdict, IsNoPassBesideACountedFailure) {
  Report report = passing_report();
  EXPECT_EQ(standing_verdict(report), Verdict::pass);
  report.checks.push_back({.id = "tests-counted", .stage = Stage::test, .summary = "3 passed, 0 failed, 1 skipped"});
  EXPECT_EQ(standing_verdict(report), Verdict::pass);
  report.checks.back().summary = "3 passed, 1 failed, 0 skipped";
  EXPECT_EQ(standing_verdict(report), Verdict::inconclusive);
  report.verdict = Verdict::fail;
  EXPECT_EQ(standing_verdict(report), Verdict::fail);
}

}  // namespace
}  // namespace proofgate::evidence
