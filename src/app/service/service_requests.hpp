#pragma once

#include "evidence/contract.hpp"
#include "source/location.hpp"

namespace proofgate::app {

constexpr std::size_t k_max_idempotency_key_length = 255;

// All that a caller of the service can ask for. Neither holds a path of this machine or a command: only a GitHub URL
// names code.
struct InspectRequest {
  std::string repository_url;
  evidence::Ref ref;
  std::optional<std::string> project;
  // A ref as people write it.
  std::optional<std::string> tests_from;
};

struct VerifyRequest {
  evidence::Subject subject;
  bool is_public = false;
  std::optional<evidence::Contract> contract;
  std::optional<std::string> project;
  // A commit.
  std::optional<std::string> tests_from;
};

struct ProveRequest {
  // With the change's ref.
  source::Location location;
  // Without one, the merge base.
  std::optional<std::string> base;
  bool is_public = false;
};

// Whether a request's answer must be valid under contract 1.0.
bool names_first_version(const base::JsonReader& json);

// These throw base::JsonError, and pass over unknown members. Under contract 1.0, `project` and `testsFrom` are such.
InspectRequest read_inspect_request(const base::JsonReader& json);
VerifyRequest read_verify_request(const base::JsonReader& json);
// `source` and `ref`, spelled as on the command line. The result is never a folder.
source::Location read_pasted_location(const base::JsonReader& json);
ProveRequest read_prove_request(const base::JsonReader& json);

Json inspect_request_json(const InspectRequest& request, const char* version);
Json verify_request_json(const VerifyRequest& request);

}  // namespace proofgate::app
