#include "app/ecosystems.hpp"

#include "ecosystems/commands/commands.hpp"
#include "ecosystems/javascript/javascript.hpp"

namespace proofgate::app {

runner::Catalog all_ecosystems() {
  return runner::Catalog({&ecosystems::javascript::ecosystem(), &ecosystems::commands::ecosystem()});
}

}  // namespace proofgate::app
