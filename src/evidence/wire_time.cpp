#include "evidence/wire_time.hpp"

#include "base/text.hpp"
#include "evidence/wire_types.hpp"

namespace proofgate::evidence {

base::Time read_moment(const base::JsonReader& json) {
  using namespace std::chrono;
  static const RE2 pattern(R"((\d+)-(\d+)-(\d+)T(\d+):(\d+):?(\d*)\.?(\d{0,3})\d*(?:Z|([+-])(\d\d):?(\d\d)))");
  std::array<std::string, 10> parts;
  RE2::FullMatch(read_time(json), pattern, &parts[0], &parts[1], &parts[2], &parts[3], &parts[4], &parts[5], &parts[6],
                 &parts[7], &parts[8], &parts[9]);
  parts[6].resize(3, '0');
  const auto number = [&](std::size_t index) { return base::parse_number<int>(parts.at(index)).value_or(0); };
  const minutes offset = (hours(number(8)) + minutes(number(9))) * (parts[7] == "-" ? -1 : 1);
  return sys_days(year(number(0)) / number(1) / number(2)) + hours(number(3)) + minutes(number(4)) +
         seconds(number(5)) + milliseconds(number(6)) - offset;
}

}  // namespace proofgate::evidence
