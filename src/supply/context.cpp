#include "supply/context.hpp"

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::supply {

void require_downloads_fit(std::uint64_t bytes, const Context& context) {
  if (bytes <= context.limits.disk_bytes) return;
  throw evidence::Inconclusive(evidence::Reason::disk_limit_exceeded,
                               "The dependencies are larger than {}; raise limits.disk_mib.",
                               base::format_bytes(context.limits.disk_bytes));
}

}  // namespace proofgate::supply
