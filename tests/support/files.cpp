#include "support/files.hpp"

#include "base/random.hpp"

namespace proofgate::test {

fs::path shared_path(std::string_view relative) {
  return fs::path(PROOFGATE_SOURCE_DIR).parent_path() / "shared" / relative;
}

TemporaryFolder::TemporaryFolder() : path_(fs::temp_directory_path() / ("proofgate-test-" + base::random_uuid())) {
  create_directory(path_);
}

}  // namespace proofgate::test
