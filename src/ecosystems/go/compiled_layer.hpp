#pragma once

#include "ecosystems/go/modules_layer.hpp"
#include "ecosystems/go/packages.hpp"

namespace proofgate::ecosystems::go {

// All but the imports that decides what a dependency compiles to.
struct Compiler {
  const supply::Tool& tool;
  // Of the toolchain and the system's C libraries.
  std::string runtime_digest;
  // Such as CGO_ENABLED.
  base::Environment settings;
  // One list for each way in which the run will build, such as {"-race"}.
  std::set<std::vector<std::string>> flags;
  bool lacks_c_compiler = false;
};

// A build cache that holds what a project imports from elsewhere, compiled and vetted. No code runs to make it, and
// none of the project's own is there. Go finds its entries by their inputs' hashes, so it changes no result.
struct CompiledImports {
  // Each is a copy of the one before it, with more.
  std::vector<supply::Layer> layers;
  // Both are of the project's imports, and explain a failure: Go's first complaint of go.sum, and a user of cgo.
  std::string checksum_complaint;
  std::string cgo_package;
};

// The tree is whole. `modules` is null where nothing was downloaded.
CompiledImports compile_imports(const Imports& imports, const Workspace& workspace, const source::Tree& tree,
                                const supply::Layer* modules, const Compiler& compiler, const supply::Context& context);

}  // namespace proofgate::ecosystems::go
