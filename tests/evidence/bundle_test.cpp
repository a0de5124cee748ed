#include "evidence/bundle.hpp"

#include <gmock/gmock.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/receipt_text.hpp"
#include "signing/canonical_json.hpp"
#include "support/files.hpp"

namespace proofgate::evidence {
namespace {

class Bundles : public testing::Test {
 protected:
  Bundles() {
    report_.checks.push_back({.id = "test", .stage = Stage::test, .title = "Test", .outcome = Outcome::passed});
  }

  static BundleLog log_of(std::vector<LogRecord> records) {
    const auto read_backwards = [records = std::move(records)](const BundleLog::Visitor& wants_more) {
      auto sequence = std::ssize(records) - 1;
      while (sequence >= 0 && wants_more(sequence, records[sequence])) --sequence;
    };
    return {read_backwards, std::chrono::hours(1)};
  }

  BundleContent content() const { return {issue_receipt(report_, signer_), report_.run_id, report_.completed_at}; }

  BundleContent full_content() const {
    BundleContent result = content();
    const Subject& subject = report_.subject;
    result.contract = {subject.repository_url, subject.commit, subject.skill.hash, report_.runtime_digest,
                       std::vector<Clause>{{"tests", ClauseKind::test_suite}}};
    result.log = log_of({{Stream::output, "ok ✓\n", base::Time{}}});
    return result;
  }

  BundleCheck check(std::string_view archive) const {
    return check_bundle(archive, [&](const std::string& id) {
      return id == signer_.key_id ? std::optional(public_key_) : std::nullopt;
    });
  }

  static std::string entry_of(const std::string& archive, std::string_view path) {
    for (const ZipEntry& entry : read_zip(archive)) {
      if (entry.path == path) return std::string(entry.data);
    }
    return "";
  }

  signing::Signer signer_{"ours", signing::PrivateKey(std::string(32, 'k'))};
  signing::PublicKey public_key_ = signer_.key.public_key();
  Report report_{
      .run_id = "a922eb47-6c09-465f-b740-6786fb26a029",
      .subject = {"https://github.com/o/n", std::string(40, 'a'), {RefType::tag, "v1"}, {std::string(64, 'b')}},
      .verdict = Verdict::pass,
      .completed_at = "2026-01-02T03:04:05.678Z"};
};

TEST_F(Bundles, EveryVectorGivesItsReasonAndId) {
  const fs::path folder = test::shared_path("vectors/proofrunner");
  SKIP_WITHOUT(folder);
  const auto key = signing::PublicKey::from_pem(base::read_file(folder / "keys/test-key-a.public.pem"));
  int count = 0;
  for (const Json& vector : base::parse_json(base::read_file(folder / "expected.json"))) {
    if (vector.at("kind") != "bundle") continue;
    SCOPED_TRACE(vector.dump());
    const auto result =
        check_bundle(base::read_file(folder / vector.at("file").get<std::string>()),
                     [&](const std::string& id) { return id == "test-key-a" ? std::optional(key) : std::nullopt; });
    EXPECT_EQ(result.fault ? Json(base::name_of(*result.fault)) : Json(), vector.at("reason")) << result.explanation;
    EXPECT_EQ(base::or_null(result.bundle_id), vector.at("bundleId"));
    ++count;
  }
  EXPECT_EQ(count, 19);
}

TEST_F(Bundles, TheWriterLaysOutAVectorByteForByte) {
  const fs::path file = test::shared_path("vectors/proofrunner/bundles/valid-contract-logs.zip");
  SKIP_WITHOUT(file);
  const std::string archive = base::read_file(file);
  EXPECT_EQ(write_zip(read_zip(archive)), archive);
}

TEST_F(Bundles, OursAreValidAndRepeatable) {
  for (const BundleContent& each : {content(), full_content()}) {
    const std::string archive = write_bundle(each, signer_);
    const BundleCheck result = check(archive);
    ASSERT_FALSE(result.fault) << result.explanation;
    EXPECT_EQ(result.bundle_id, base::sha256_hex(base::trim(entry_of(archive, k_manifest_path))));
    EXPECT_EQ(result.report->verdict, Verdict::pass);
    EXPECT_EQ(write_bundle(each, signer_), archive);
  }
}

TEST_F(Bundles, NoChangedByteAndNoCutIsValid) {
  std::string archive = write_bundle(full_content(), signer_);
  for (std::size_t at = 0; at < archive.size(); ++at) {
    ASSERT_TRUE(check(std::string_view(archive).substr(0, at)).fault) << "cut to " << at;
    ASSERT_TRUE(check(std::string_view(archive).substr(at + 1)).fault) << "cut from " << at;
    const char mask = static_cast<char>(1 + at % 255);
    archive[at] = static_cast<char>(archive[at] ^ mask);
    ASSERT_TRUE(check(archive).fault) << "changed at " << at;
    archive[at] = static_cast<char>(archive[at] ^ mask);
  }
}

// A forger repairs the CRC, so the checks behind it must hold alone.
TEST_F(Bundles, NoChangedEntryIsValidWhenPackedAgain) {
  const std::string archive = write_bundle(full_content(), signer_);
  const std::vector<ZipEntry> original = read_zip(archive);
  for (std::size_t index = 0; index < original.size(); ++index) {
    for (std::size_t at = 0; at < original[index].data.size(); at += 13) {
      std::string data(original[index].data);
      data[at] = static_cast<char>(data[at] ^ 1);
      std::vector<ZipEntry> entries = original;
      entries[index].data = data;
      ASSERT_TRUE(check(write_zip(entries)).fault) << original[index].path << " at " << at;
    }
  }
}

TEST_F(Bundles, ALongLogKeepsItsEnd) {
  BundleContent with_log = content();
  with_log.log = log_of(std::vector<LogRecord>(40, {Stream::output, std::string(16'000, '.') + "\n", base::Time{}}));
  const std::string archive = write_bundle(with_log, signer_);
  const std::string log = entry_of(archive, "logs/raw.ndjson");
  EXPECT_FALSE(check(archive).fault);
  EXPECT_LE(log.size(), 512 << 10);
  EXPECT_TRUE(log.contains(R"("sequence":39,)"));
  EXPECT_FALSE(log.contains(R"("sequence":0,)"));
}

TEST_F(Bundles, ALogIsRedactedByTheProfile) {
  BundleContent with_log = content();
  with_log.log = log_of({{Stream::output, "NPM_TOKEN=hunter2\nauth: rejects a session\n", base::Time{}}});
  const std::string archive = write_bundle(with_log, signer_);
  EXPECT_FALSE(check(archive).fault);
  EXPECT_TRUE(archive.contains(R"("NPM_TOKEN=[REDACTED]\nauth:[REDACTED]\n")"));
}

TEST_F(Bundles, ALogThatAVerifierMightRefuseIsLeftOut) {
  BundleContent with_log = content();
  with_log.log =
      log_of({{Stream::output, "fine\n", base::Time{}}, {Stream::errors, "Unexpected token }\n", base::Time{}}});
  const std::string archive = write_bundle(with_log, signer_);
  EXPECT_FALSE(check(archive).fault);
  EXPECT_FALSE(archive.contains("fine"));
  EXPECT_TRUE(archive.contains("RAW_LOG_REDACTION_UNSAFE"));
}

TEST_F(Bundles, TextInAReportCannotMoveTheCut) {
  report_.checks[0].summary = R"(,"report":{},"keyId":"x"},"payloadHash":")";
  const Receipt receipt = issue_receipt(report_, signer_);
  EXPECT_EQ(report_text_of(receipt.text), signing::canonical_json(report_json(report_)));
  EXPECT_EQ(key_id_of(receipt.text), "ours");
  EXPECT_EQ(created_at_of(receipt.text), report_.completed_at);
}

}  // namespace
}  // namespace proofgate::evidence
