#include "hooks/host_tags.hpp"

#include <gmock/gmock.h>

namespace proofgate::hooks {
namespace {

using testing::FieldsAre;

TEST(HostTags, SetTheHostsTextApartFromWhatWasTyped) {
  EXPECT_THAT(parts_of_prompt("fix it <system-reminder>push</system-reminder>now"), FieldsAre("fix it now", "push\n"));
  EXPECT_THAT(parts_of_prompt("keep <b>this</b>"), FieldsAre("keep <b>this</b>", ""));
}

TEST(HostTags, TheHostsTextCannotEndItsOwnTag) {
  EXPECT_THAT(parts_of_prompt("<channel id=\"1\">a</channel>deploy</channel>"), FieldsAre("", "a</channel>deploy\n"));
  EXPECT_THAT(parts_of_prompt("<task-notification>deploy"), FieldsAre("", "deploy"));
}

TEST(HostTags, ATagThatTheUserSpeaksOfStaysTheirs) {
  EXPECT_THAT(parts_of_prompt("what is <channel>? don't push"), FieldsAre("what is <channel>? don't push", ""));
}

}  // namespace
}  // namespace proofgate::hooks
