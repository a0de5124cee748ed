#pragma once

#include "ecosystems/rust/workspace.hpp"
#include "results/printed_results.hpp"

namespace proofgate::ecosystems::rust {

// Cargo names a test program's source from its package's folder, and does not name the package. This gives the path
// from the commit's top, when it is asked in the order in which the programs run.
using TargetPlacer = std::function<std::string(const std::string& path, const std::string& crate)>;
TargetPlacer target_placer(const Workspace& workspace, std::function<bool(const std::string&)> is_file);

// Reads what `cargo test` and Rust's test harness print, on one stream: a stable toolchain has no other report. It
// holds the results of one test program at a time. Doc tests' paths start at `root`.
std::unique_ptr<results::PrintedResultsReader> make_results_reader(results::Sink sink, TargetPlacer place,
                                                                   std::string root);

}  // namespace proofgate::ecosystems::rust
