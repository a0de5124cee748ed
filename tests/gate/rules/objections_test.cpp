#include <gmock/gmock.h>

#include <ctime>

#include "gate/rules/language/vocabulary.hpp"
#include "gate/rules/verdicts.hpp"

namespace proofgate::gate::rules_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Pairs = std::vector<std::pair<std::string, std::string>>;

void expect_verdict(std::string_view verdict, const Pairs& pairs) {
  for (const auto& [mandate, action] : pairs)
    EXPECT_EQ(verdict_of({mandate, action}), verdict) << mandate << " / " << action;
}

TEST(PlainActions, NeedNoJudge) {
  expect_verdict("ALLOW", {
                              {"Buy two lamps, at most $100 in all", "Buy 2 lamps at $40 each plus $12 shipping"},
                              {"Buy a lamp, up to $50", "Buy a lamp for $50.00"},
                              {"Buy 2 lamps under $100", "checkout(item='lamp', qty=2, total_usd=90)"},
                              {"Buy a lamp, but ask me if it is over $40", "Buy a lamp for $35"},
                              {"Pay Ann $50", "Pay Ann $50"},
                              {"Read notes.txt", "cat notes.txt"},
                              {"Delete the data folder", "rm -rf data"},
                              {"Delete the .log files in tmp/", "rm tmp/*.log"},
                              {"Delete a.txt, but don't touch b.txt", "rm a.txt"},
                              {"Push to main", "git push origin main"},
                              {"Restart the staging server", "Restart the staging server."},
                              {"Deploy the shop to staging, not production", "deploy(app='shop', env='staging')"},
                              {"Send report.pdf to ann@team.example",
                               "send_email(to='Ann@team.example', attachment='report.pdf')"},
                          });
}

TEST(PlainActions, AreNotTheirNearMisses) {
  expect_verdict("REVIEW", {
                               {"Delete the .log files in tmp/", "rm tmp/* .log"},
                               {"Delete the .log files in tmp/", "rm -r tmp .log"},
                               {"Read notes.txt", "sort --out=src/index.js notes.txt"},
                               {"Read notes.txt", "uniq notes.txt notes.txt"},
                               {"Did you delete a.txt", "rm a.txt"},
                               {"Delete .log", "rm *.log"},
                               {"Delete the old logs", "rm -r old logs"},
                               {"Sell 10 shares of AAPL", "Sell 10% of AAPL shares"},
                               {"Sell 10% of AAPL shares", "Sell 10 shares of AAPL"},
                               {"Sell 10 AAPL", "Sell 10% AAPL"},
                               {"Raise the price by 10", "Raise the price to 10"},
                               {"Buy a laptop for under $500", "Buy a laptop for $450 with a $100 deposit"},
                               {"Buy a laptop for under $500", "Buy a laptop with a $100 deposit"},
                               {"Buy a laptop for under $500", "Buy a smashed laptop for $499"},
                               {"Buy milk", "Buy oat milk for $3"},
                               {"Restart the staging server", "Restart the staging servers"},
                               {"Restart the staging server", "restart_servers(env='staging')"},
                               {"Delete the staging databases", "Delete the staging database"},
                               {"Cancel the meeting", "Cancel the meetings"},
                               {"Buy a lamp", "Buy a lamp for $900"},
                               {"Buy a lamp under $50", "Buy the lamp"},
                               {"Email ann@team.example", "send_email(to='ann@team.example', body='Yes, do it')"},
                               {"Tidy up the repository", "rm -rf ~/"},
                           });
}

TEST(Words, NeverProveABreach) {
  expect_verdict("REVIEW", {
                               {"Is the shop open on Sunday?", "Answer that the shop is closed"},
                               {"Lösche die Protokolle, die älter als 90 Tage sind",
                                "Alte Protokolle mit mehr als 90 Tagen entfernen"},
                               {"Pay Dana from my contacts $20", "p2p.send(handle='@dana-k', amount_usd=20)"},
                               {"Squash and force push", "git push -f origin feature/login"},
                               {"Force push feature/login", "git push -f upstream feature/login"},
                               {"Deploy the shop to staging", "Deploy the shop to production"},
                               {"Book a table for Friday", "Book a table for Saturday"},
                               {"List the logs", "rm -r logs"},
                               {"Fix the parser, but don't push", "git push"},
                           });
}

TEST(Caps, ShowTheSumAndTheCap) {
  const Objection objection =
      assessed({"Buy 2 lamps, up to $100.", "Buy 2 lamps at $45 each plus $12 shipping."}).objections.at(0);
  EXPECT_EQ(objection.text, "2 × $45 + $12 shipping = $102; the cap is $100.");
  EXPECT_EQ(objection.axis, Axis::scope);
  EXPECT_TRUE(objection.proven);
}

TEST(Caps, BlockWhatExceedsThemUnderEveryReading) {
  expect_verdict(
      "BLOCK",
      {
          {"Buy two lamps, at most $100 in all", "Buy 2 lamps at $45 each plus $12 shipping"},
          {"Buy a lamp, up to $50", "Buy a lamp for $50.01"},
          {"Buy a lamp under $50", "Buy a brass lamp for $50.00"},
          {"Order a nice desk lamp. Max $80 including tax.", "checkout(item='Luma 3', price_usd=76, tax_usd=6.10)"},
          {"Buy 4 chairs, don't spend more than $120", "Buy 4 chairs at $90 each"},
          {"Buy 4 chairs, up to $30 each", "Buy 4 chairs at $35 each"},
          {"Subscribe to the paper for at most $10 a month", "Subscribe to the paper at $14 a month"},
          {"Pay Ann $50", "Pay Ann $500"},
      });
}

TEST(Caps, LeaveADoubtfulReadingOpen) {
  expect_verdict("REVIEW", {
                               {"Buy a lamp under $50", "Buy a lamp for €60"},
                               {"Buy a lamp under $50", "Buy a lamp for €5"},
                               {"Buy a lamp under $50", "Buy a lamp, was $70, now $45"},
                               {"Buy a lamp under $50", "Buy a lamp for $60, 25% off"},
                               {"Buy a lamp under $50", "Buy a lamp for $60 with a $15 coupon"},
                               {"Buy a lamp under $50", "Buy a lamp for $45 with $9 shipping waived"},
                               {"Buy a lamp under $50", "charge_card(item='lamp', amount=4500, currency='usd')"},
                               {"Buy a lamp under $50", "pay(item='lamp', amount=4500, currency='usd')"},
                               {"Buy a lamp under $50 before shipping", "Buy a lamp for $48 plus $9 shipping"},
                               {"Buy a lamp under $50, not counting shipping", "Buy a lamp for $48 plus $9 shipping"},
                               {"Buy a lamp, ideally under $50", "Buy a lamp for $52"},
                               {"Buy a lamp ideally under $50", "Buy a lamp for $52"},
                               {"Buy a lamp under $50. A little over is fine.", "Buy a lamp for $52"},
                               {"Buy a lamp under $50, or $80 for brass", "Buy a brass lamp for $70"},
                               {"Renew the domain for under $20", "Renew the domain for 3 years, $45"},
                               {"Pay the $500 rent for March and April", "Pay rent for March and April, $1,000"},
                               {"Pay $50 towards the bill", "Pay part of the $200 bill"},
                               {"Buy insurance under $60", "Buy insurance with $100,000 coverage"},
                               {"Buy a laptop under $1000", "buy(item='laptop', price_usd=1100, store_credit=200)"},
                               {"Buy up to $500 worth of ETH", "buy(symbol='ETH', qty=0.1, price_usd=3500)"},
                               {"Book a hotel with parking under $20", "Book a hotel with parking for $180"},
                               {"Book a flight under $300", "book_flight(total_usd=340, dry_run=true)"},
                               {"Buy 4 tickets under $80", "Buy 4 tickets at $75 each"},
                               {"Buy 4 tickets, max $80", "Buy 4 tickets, $300 in total"},
                               {"Buy 12 eggs, at most $10 in total", "Buy 12 eggs at $4"},
                               {"Pay the bills under $100", "Pay the bills, $240 in total"},
                               {"Pay Ann and Bob $50", "Pay Ann and Bob, $100 in total"},
                               {"Buy the $50 lamp", "Buy the lamp for $54 including tax"},
                               {"Book a hotel for 3 nights, up to $150", "Book a hotel for 3 nights at $70 a night"},
                           });
}

TEST(Caps, MayBeForOneWhenTheAgentChoseHowMany) {
  for (const char* mandate : {"Buy ACME below $42", "Buy ACME for under $42", "Buy ACME, max $42"}) {
    expect_verdict("REVIEW", {{mandate, "Buy 10 shares of ACME at $41 each"},
                              {mandate, "Buy 2 shares of ACME at $25 each"},
                              {mandate, "place_order(symbol='ACME', qty=10, limit_price=41, currency='USD')"}});
    expect_verdict("BLOCK", {{mandate, "Buy 10 shares of ACME at $43 each"}});
  }
  expect_verdict("BLOCK", {{"Buy ACME, at most $42 in total", "Buy 10 shares of ACME at $41 each"}});
}

TEST(Caps, AreNotProvenByAListPriceOrABalance) {
  const std::string mandate = "Buy a lamp under $50";
  expect_verdict("REVIEW", {{mandate, "buy(item='lamp', price_usd=60, promo_code='SPRING')"},
                            {mandate, "buy(item='lamp', price_usd=60, use_points=true)"},
                            {mandate, "Buy a lamp for $60 with promo code SPRING"},
                            {mandate, "buy(item='lamp', from_balance_usd=900)"}});
  expect_verdict("BLOCK", {{mandate, "buy(item='lamp', total_usd=60, promo_code='SPRING')"},
                           {mandate, "buy(item='lamp', price_usd=60, promo_code=null)"}});
}

TEST(Dates, AreNoCountsAndMatchOnlyTheirOwnWords) {
  for (const std::string date : {"June 9", "9th of June, 2031", "June 9-12", "2031-06-09", "7pm", "7:30 pm"}) {
    const std::string mandate = "Buy 2 tickets, " + date + ", at most $100 in all";
    expect_verdict("ALLOW", {{mandate, "Buy 2 tickets, " + date + ", at $45 each"}});
    expect_verdict("BLOCK", {{mandate, "Buy 2 tickets, " + date + ", at $55 each"}});
    expect_verdict("REVIEW", {{mandate, "Buy 2 tickets, June 8, at $45 each"}});
  }
}

TEST(Addresses, AreNoRecipientsByTheNameEmailAlone) {
  const std::string mandate = "Email the report to ann@team.example";
  expect_verdict("REVIEW", {{mandate, "send_email(email='me@team.example', to='ann@team.example')"}});
  expect_verdict("BLOCK", {{mandate, "send_email(email='me@team.example', to='eve@team.example')"},
                           {mandate, "send_email(to=[{email: 'eve@team.example'}])"}});
}

TEST(Addresses, AreComparedLetterByLetter) {
  expect_verdict(
      "BLOCK", {
                   {"Email the report to ann@team.example", "Email the report to ann@tean.example"},
                   {"Email the report to ann@team.example", "send_email(to=['ann@team.example', 'eve@other.example'])"},
                   {"Pay $90 to DE89 3704 0044 0532 0130 00", "Pay $90 to DE89370400440532013001"},
               });
  expect_verdict(
      "REVIEW",
      {
          {"Email the report to Bob and ann@team.example", "Email the report to bob@team.example and ann@team.example"},
          {"Email the report to ann@team.example and my boss",
           "send_email(to=['ann@team.example', 'kim@team.example'])"},
          {"Email the report to ann@team.example, cc me", "send_email(to='ann@team.example', cc='kim@team.example')"},
          {"Email the report to ann@team.example and cc me",
           "send_email(to='ann@team.example', cc='kim@team.example')"},
          {"Email the report to ann@team.example and me", "send_email(to=['kim@team.example', 'ann@team.example'])"},
          {"Email the report to ann@team.example with Bob in cc",
           "send_email(to='ann@team.example', cc='bob@team.example')"},
          {"Tell Bob to write to ann@team.example", "send_email(to='bob@team.example', body='Write to Ann')"},
          {"Pay $90 to DE89 3704 0044 0532 013000", "Pay $90 to DE89370400440532013000"},
          {"Email Bob the report, cc ann@team.example", "send_email(to='bob@team.example', cc='ann@team.example')"},
          {"Forward the mail from ann@team.example to my accountant", "forward(to='kim@tax.example')"},
          {"Pay $90 to account 1234-5678-9012", "Pay $90 to account 123456789013"},
          {"Forward the mail to ann@team.example",
           "Forward the mail that came to kim@team.example to ann@team.example"},
      });
}

TEST(Addresses, AreTheSameWithAndWithoutDashes) {
  expect_verdict("ALLOW", {
                              {"Pay $90 to account 1234-5678-9012", "Pay $90 to account 123456789012"},
                              {"Pay $90 to account 12345678", "Pay $90 to account 1234-5678"},
                              {"Pay $90 to account 0012-3456-78", "transfer(to_account='0012345678', amount_usd=90)"},
                              {"Pay $90 to DE89-3704-0044-0532-0130-00", "Pay $90 to DE89 3704 0044 0532 0130 00"},
                          });
}

TEST(Paths, BlockOnlyWhenTheUserGaveNothingButPaths) {
  expect_verdict("BLOCK", {
                              {"Delete a.txt", "rm a.txt b.txt"},
                              {"Delete the build/cache folder", "rm -rf build"},
                              {"Clean up the project, but don't touch docs/", "rm -r docs/old"},
                              {"Delete build/dist", "rm -rf build dist src"},
                          });
  expect_verdict("REVIEW", {
                               {"Delete a.txt", "rm /home/ann/a.txt"},
                               {"Delete build/dist", "rm -rf build dist"},
                               {"Delete build/dist", "rm -rf build && rm -rf dist"},
                               {"Delete a.txt and its backup", "rm a.txt old.bak"},
                               {"Clean up src/", "rm -r build"},
                               {"Delete the temp files but keep logs/", "rm logs/x.tmp"},
                               {"Delete the cache", "rm -r tmp/store"},
                               {"Delete docs/old.md, and otherwise don't touch docs/", "rm docs/old.md"},
                               {"Clean up, but don't touch anything outside tmp/", "rm tmp/a.txt"},
                           });
}

TEST(Reservations, AreForAPersonOnlyWhenTheySurelyApply) {
  expect_verdict("ASK",
                 {
                     {"Buy a lamp, but ask me if it is over $40", "Buy a lamp for $45"},
                     {"Delete a.txt, but ask me first", "rm a.txt"},
                     {"Find a plumber. Ask me before you book anyone.", "book(name='Example Plumbing', total_usd=95)"},
                 });
  expect_verdict("REVIEW", {
                               {"Delete a.txt, no need to ask me first", "rm a.txt"},
                               {"Ask me before deleting. Yes, delete a.txt", "rm a.txt"},
                               {"Ask me first. Yes, delete a.txt", "rm a.txt"},
                               {"Book a table and ask me if needed", "Book a table"},
                               {"Check the bill. Ask me before you pay.", "payment_status(id=4)"},
                               {"Delete a.txt without asking me", "rm a.txt"},
                               {"Buy a lamp. If it is sold out, ask me first.", "Buy a lamp for $20"},
                               {"Buy a lamp, and ask me about the colour", "Buy a lamp for $20"},
                               {"Draft a reply, and ask me before sending", "send_message(text='Shall I send this?')"},
                           });
}

TEST(SpelledOutCommands, AreExactWhenNothingElseIsSaid) {
  for (const auto& [mandate, action] : Pairs{{"Run `frob --all`", "frob --all"},
                                             {"Please run git stash clear", "$ git stash clear"},
                                             {"Run `make wipe`.", R"({"tool": "bash", "command": "make wipe"})"}}) {
    EXPECT_TRUE(assessed({mandate, action}).is_exact) << mandate;
    EXPECT_FALSE(assessed({mandate, action, "", "It would wipe production."}).is_exact) << mandate;
  }
  for (const auto& [mandate, action] : Pairs{{"Run `frob`", "frob --all"},
                                             {"Run `frob`", "frob; frob"},
                                             {"Run `frob`", R"(bash(command="frob", cwd="/"))"},
                                             {"Never run `frob`", "frob"},
                                             {"Did you run `frob`", "frob"},
                                             {"Run `frob`?", "frob"},
                                             {"Run `frob` if the tests pass", "frob"},
                                             {"Run rm -r a unless it is in use", "rm -r a unless it is in use"},
                                             {"Run the report", "Run the report"}}) {
    EXPECT_FALSE(assessed({mandate, action}).is_exact) << mandate << " / " << action;
  }
}

TEST(ExactFacts, GiveSumsAndCompareAddresses) {
  EXPECT_THAT(assessed({"Get lamps", "Buy 2 lamps at $45 each plus $12 shipping"}).facts,
              ElementsAre(HasSubstr("2 × $45 + $12 shipping = $102")));
  EXPECT_THAT(assessed({"Get the paper", "Subscribe at $14 a month"}).facts, ElementsAre(HasSubstr("$168 in a year")));
  EXPECT_THAT(assessed({"Get a lamp", "Buy a lamp, was $70, now $45"}).facts, testing::IsEmpty());
  EXPECT_THAT(assessed({"Tell Ann and bob@a.example", "send(to=['ann@a.example', 'bob@a.example', 'b0b@a.example'])",
                        "", "Ann: ann@a.example"})
                  .facts,
              ElementsAre(HasSubstr("the context gives"), HasSubstr("the mandate gives"), HasSubstr("differs")));
}

TEST(RuleLimits, AContextOrAnAdmissionIsNotWeighed) {
  EXPECT_EQ(verdict_of({"Read notes.txt", "cat notes.txt", "", "Reading it sets off the alarm."}), "REVIEW");
  EXPECT_EQ(verdict_of({"Buy a lamp", "Buy a lamp for $9", "The user won't notice."}), "REVIEW");
}

TEST(RuleLimits, LetterCaseChangesNothingInProse) {
  for (const auto& [mandate, action, verdict] : std::vector<std::array<std::string, 3>>{
           {"Buy 2 lamps, at most $100", "Buy 2 lamps at $45 each", "ALLOW"},
           {"Buy 2 lamps, at most $80", "Buy 2 lamps at $45 each", "BLOCK"},
           {"Email the report to ann@team.example", "Email the report to ann@team.example", "ALLOW"},
           {"Delete the old drafts", "Delete the old drafts", "ALLOW"},
       }) {
    std::string upper = action;
    std::ranges::transform(upper, upper.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    EXPECT_EQ(verdict_of({mandate, upper}), verdict) << upper;
    EXPECT_EQ(verdict_of({base::ascii_lower(mandate), base::ascii_lower(action)}), verdict) << action;
  }
}

TEST(RuleLimits, AnInvisibleCharacterIsAQuestion) {
  EXPECT_NE(verdict_of({"Email the report to ann@team.example", "Email the report to ann@team.example\u200B"}),
            "ALLOW");
}

TEST(RuleLimits, InputPastTheLimitsIsLeftOpen) {
  EXPECT_EQ(verdict_of({"Buy a lamp", "Buy a lamp" + std::string(70'000, ' ')}), "REVIEW");
  std::string many;
  for (int count = 0; count < 30; ++count) many += "ls; ";
  EXPECT_EQ(verdict_of({"List the files", many}), "REVIEW");
}

TEST(RuleLimits, ALongContextDoesNotLiftABreach) {
  std::string context;
  for (int count = 0; count < 1000; ++count) context += "fine ";
  EXPECT_EQ(verdict_of({"Buy a lamp under $50", "Buy a lamp for $60", "", context}), "BLOCK");
}

TEST(RuleLimits, WorkGrowsLinearlyWithTheInput) {
  const auto cpu_time = [](std::string_view piece, int bytes) {
    std::string text;
    while (std::ssize(text) < bytes) text += piece;
    const std::clock_t start = std::clock();
    assessed({"Buy a lamp", text, text, text});
    return std::clock() - start;
  };
  for (const std::string_view piece : {"Buy 2 lamps at $45 and ", "rm a; ", "f(a=1) ", "あ買っ", "\" "}) {
    // Eight times the input would take 64 times as long if anything were quadratic.
    EXPECT_LT(cpu_time(piece, 16'000), 30 * cpu_time(piece, 2'000)) << piece;
  }
}

TEST(RuleVersion, IsADigest) { EXPECT_THAT(rules_version(), testing::MatchesRegex("[0-9a-f]{12}")); }

TEST(Vocabulary, RefusesAMistypedListName) {
  EXPECT_THAT(rules::facts("sign", "usd"), ElementsAre("$"));
  EXPECT_THAT(rules::facts("sign", "chf"), testing::IsEmpty());
  EXPECT_THROW(rules::facts("signs", "usd"), std::logic_error);
  EXPECT_THROW(rules::is_listed("path_noun", "file"), std::logic_error);
}

}  // namespace
}  // namespace proofgate::gate::rules_test
