# Run as a script. Writes OUTPUT, which defines the rules' version as a digest of the files in SOURCES.
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
string(SUBSTRING ${digest} 0 12 digest)
file(WRITE ${OUTPUT} "#include <string_view>
namespace proofgate::embedded {
extern const std::string_view rules_digest;
const std::string_view rules_digest{\"${digest}\"};
}
")
