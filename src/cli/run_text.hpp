#pragma once

#include <span>

#include "cli/output.hpp"
#include "evidence/projects.hpp"
#include "store/run.hpp"

namespace proofgate::cli {

// "https://github.com/OWNER/NAME at 0123456789ab (branch main)".
std::string describe_subject(const evidence::Subject& subject);

// The verdict, or while there is none, the status.
std::string_view state_of(const store::Run& run);

void add_projects(std::span<const evidence::SignedProject> projects, Text& text);
void add_failed_test(std::string_view label, const evidence::TestFailure& test, std::string_view message, Text& text);

// The failed tests, or else the end of the failing output.
Text failures_text(const store::Run& run);
// The verdict, why, the test counts, the findings and the receipt.
Text verdict_text(const store::Run& run);
void print_run_result(const store::Run& run);

}  // namespace proofgate::cli
