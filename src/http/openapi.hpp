#pragma once

#include <string>

namespace proofgate::http {

// The files in documents/openapi, as one JSON document.
const std::string& openapi_json();

}  // namespace proofgate::http
