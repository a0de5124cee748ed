#pragma once

#include "app/service/service.hpp"

namespace proofgate::app {

// What all the receipts for one commit say together.
enum class Standing { unverified, inconclusive, failed, disputed, passed_in_part, passed_without_tests, passed };

// Counts the genuine receipts of public runs and of the caller's own. A run that its id alone guards is left out,
// since a commit is no secret. So is a run of another commit's tests.
Standing commit_standing(Service& service, const Caller& caller, const std::string& repository_url,
                         const std::string& commit);

}  // namespace proofgate::app
