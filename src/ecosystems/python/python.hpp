#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems::python {

const Ecosystem& ecosystem();

}  // namespace proofgate::ecosystems::python
