#pragma once

#include <memory>

#include "results/report_reader.hpp"

namespace proofgate::results {

// JUnit XML, as pytest, CTest, Surefire, Bun and the JavaScript runners write it. The totals in its attributes are not
// read. A document type is refused, so there are no entities to expand.
std::unique_ptr<ReportReader> make_junit_reader(Sink sink);

}  // namespace proofgate::results
