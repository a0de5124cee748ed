#pragma once

#include "base/deadline.hpp"
#include "base/files.hpp"

namespace proofgate::supply {

// Makes `folder` from the one top folder of a gzipped tar file. Only for the runtime's own tools, after their hash
// was checked: a repository's dependencies are unpacked in the sandbox.
void unpack_tool(const fs::path& archive, const fs::path& folder, const base::Deadline& deadline);

}  // namespace proofgate::supply
