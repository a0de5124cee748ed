#pragma once

#include <memory>

#include "results/printed_results.hpp"

namespace proofgate::results {

// The file that declares a package's top-level test: empty where that is not known, and nothing if none does. With no
// test, the package's folder.
using GoTestFinder = std::function<std::optional<std::string>(const std::string& package, std::string_view test)>;

// The events of `go test -json`, and, as text, the result lines of a `go test` that prints none. A test and each of its
// subtests count once, under Go's own name. A package that fails with no failed test gives one failure.
// Go takes some lines that test code prints for results, so only tests that the source declares can pass.
std::unique_ptr<PrintedResultsReader> make_go_test_reader(Sink sink, GoTestFinder find);

}  // namespace proofgate::results
