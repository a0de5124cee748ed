#pragma once

#include "ecosystems/rust/tests/items.hpp"
#include "evidence/test_suite.hpp"

namespace proofgate::ecosystems::rust {

// Comments and layout do not change it.
evidence::TestFile test_code(const Item& item);

// Adds nothing where the comments hold no example.
void add_doc_tests(const std::string& key, std::string_view docs, evidence::TestSuite& suite);

}  // namespace proofgate::ecosystems::rust
