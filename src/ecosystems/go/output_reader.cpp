#include "ecosystems/go/output_reader.hpp"

#include <re2/re2.h>

#include "ecosystems/output_reader.hpp"

namespace proofgate::ecosystems::go {
namespace {

using evidence::FindingCode;

void read_go_line(std::string_view line, evidence::Observations& observations) {
  static const RE2 missing(
      R"(fatal error: (\S+\.h(?:pp)?): No such file|Package (\S+) was not found in the pkg-config|)"
      R"(ld: cannot find (-l[\w.+-]+))");
  static const RE2 network(
      R"(module lookup disabled by GOPROXY=off|dial (?:tcp|udp)\S* (\S+):\d+: .*network is unreachable)");
  std::array<std::string, 3> names;
  if (RE2::PartialMatch(line, missing, names.data(), &names[1], &names[2]))
    observations.note(FindingCode::program_missing, std::ranges::max(names));
  if (std::string host; RE2::PartialMatch(line, network, &host))
    observations.note(FindingCode::network_attempted, host.empty() ? "Go's module proxy" : host);
}

}  // namespace

std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations) {
  return ecosystems::make_output_reader(observations,
                                        [&observations](std::string_view line) { read_go_line(line, observations); });
}

}  // namespace proofgate::ecosystems::go
