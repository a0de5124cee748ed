#include "app/ecosystems.hpp"

#include "ecosystems/commands/commands.hpp"
#include "ecosystems/javascript/javascript.hpp"
#include "ecosystems/python/python.hpp"

namespace proofgate::app {

runner::Catalog all_ecosystems() {
  return runner::Catalog(
      {&ecosystems::javascript::ecosystem(), &ecosystems::python::ecosystem(), &ecosystems::commands::ecosystem()});
}

}  // namespace proofgate::app
