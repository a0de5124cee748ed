#include <cstdlib>

#include "base/text.hpp"
#include "evidence/bundle.hpp"

namespace proofgate::evidence {
namespace {

// An archive has one encoding, so whatever the reader takes, the writer must give back.
void exercise_zip(std::string_view archive) {
  try {
    if (write_zip(read_zip(archive)) != archive) std::abort();
  } catch (const BadBundle&) {
    return;
  }
  if (!check_bundle(archive, [](const std::string&) { return std::nullopt; }).fault) std::abort();
}

// Random bytes seldom get past the end record, so the input also becomes the entries of a sound archive, in which
// its first two bytes then choose one to damage.
void exercise_packed(std::string_view input) {
  constexpr std::array k_paths{k_manifest_path, k_signature_path, k_checksums_path};
  const auto pieces = base::split(input, '\0');
  if (input.size() < 2 || input.size() > k_max_entry_bytes || pieces.size() > k_paths.size()) return;
  std::vector<ZipEntry> entries;
  entries.reserve(pieces.size());
  for (const std::string_view piece : pieces) entries.push_back({k_paths.at(entries.size()), piece});
  std::string archive = write_zip(entries);
  if (read_zip(archive) != entries) std::abort();
  exercise_zip(archive);
  archive.at(archive.size() - 1 - static_cast<unsigned char>(input[0]) % archive.size()) = input[1];
  exercise_zip(archive);
}

}  // namespace
}  // namespace proofgate::evidence

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  proofgate::evidence::exercise_zip({data, size});
  proofgate::evidence::exercise_packed({data, size});
  return 0;
}
