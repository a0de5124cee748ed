#include "app/ecosystems.hpp"

#include "ecosystems/commands/commands.hpp"
#include "ecosystems/go/go.hpp"
#include "ecosystems/javascript/javascript.hpp"
#include "ecosystems/python/python.hpp"
#include "ecosystems/rust/rust.hpp"

namespace proofgate::app {

runner::Catalog all_ecosystems() {
  return runner::Catalog({&ecosystems::javascript::ecosystem(), &ecosystems::python::ecosystem(),
                          &ecosystems::go::ecosystem(), &ecosystems::rust::ecosystem(),
                          &ecosystems::commands::ecosystem()});
}

}  // namespace proofgate::app
