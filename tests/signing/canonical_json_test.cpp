#include "signing/canonical_json.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <bit>
#include <cmath>

#include "support/files.hpp"

namespace proofgate::signing {
namespace {

std::string random_text() {
  std::string text;
  for (int count = *rc::gen::inRange(0, 6); count > 0; --count) {
    text += *rc::gen::element<std::string>("a", "Z", "\"", "\\", "/", "\n", "\x01", "\x7F", "é", "\uFB33", "😂");
  }
  return text;
}

Json random_json(int depth) {
  const int kind = *rc::gen::resize(100, rc::gen::inRange(0, depth == 0 ? 4 : 6));
  if (kind == 0) return nullptr;
  if (kind == 1) return *rc::gen::arbitrary<bool>();
  if (kind == 2) return *rc::gen::arbitrary<double>();
  if (kind == 3) return random_text();
  Json container = kind == 4 ? Json::array() : Json::object();
  for (int count = *rc::gen::inRange(0, 5); count > 0; --count) {
    (kind == 4 ? container.emplace_back() : container[random_text()]) = random_json(depth - 1);
  }
  return container;
}

TEST(CanonicalJson, GivesTheRfc8785Pairs) {
  const fs::path vectors = test::shared_path("vectors/jcs");
  SKIP_WITHOUT(vectors);
  const auto inputs = base::list_folder(vectors / "input");
  ASSERT_EQ(inputs.size(), 6U);
  for (const fs::path& input : inputs) {
    EXPECT_EQ(canonical_json(base::parse_json(base::read_file(input))),
              base::read_file(vectors / "output" / input.filename()));
  }
}

TEST(CanonicalJson, LaysOutNumbersAsEcmaScriptDoes) {
  EXPECT_EQ(canonical_json(base::parse_json("[-0.0,5.0,50e-1,1e20,1e21,1e-6,1e-7,-1.5e-9,12.5,9007199254740993]")),
            "[0,5,5,100000000000000000000,1e+21,0.000001,1e-7,-1.5e-9,12.5,9007199254740992]");
}

TEST(CanonicalJson, SortsNamesByUtf16) {
  EXPECT_EQ(canonical_json({{"\uFB33", 1}, {"😂", 2}, {"z", 3}}), "{\"z\":3,\"😂\":2,\"\uFB33\":1}");
}

TEST(CanonicalJson, RefusesWhatHasNoCanonicalForm) {
  EXPECT_THROW(canonical_json(NAN), base::JsonError);
  EXPECT_THROW(canonical_json("\xC3("), base::JsonError);
  EXPECT_THROW(canonical_json("\xED\xA0\x80"), base::JsonError);
}

RC_GTEST_PROP(CanonicalJson, KeepsTheValueAndIgnoresSpelling, ()) {
  const Json value = random_json(3);
  const std::string canonical = canonical_json(value);
  RC_ASSERT(static_cast<bool>(base::parse_json(canonical) == value));
  RC_ASSERT(canonical_json(base::parse_json(value.dump(3, ' ', true))) == canonical);
}

RC_GTEST_PROP(CanonicalJson, EveryFiniteDoubleReadsBack, ()) {
  const auto number = std::bit_cast<double>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
  RC_PRE(std::isfinite(number));
  RC_ASSERT(base::parse_json(canonical_json(number)).get<double>() == number);
}

}  // namespace
}  // namespace proofgate::signing
