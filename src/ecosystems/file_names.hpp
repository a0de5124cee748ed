#pragma once

#include "ecosystems/tree_files.hpp"

// What a path alone says of its file, in any language.

namespace proofgate::ecosystems {

// What runs or is compiled is code, whoever reads it. A file with no extension may be either.
bool is_program_file(const std::string& path);

// Tools read these by themselves, and a test that reads one checks it.
bool is_settings_file(const std::string& path);

// Platforms and libraries load such files though no code names them: a manifest, a schema, a translation.
bool may_describe_product(const std::string& path, const Paths& code_folders);
bool is_named_as_examples(const std::string& path);
bool is_document(const std::string& path);
bool is_named_as_expectation(const std::string& path);

// Such as a script that writes the expected files anew.
bool is_for_developers(const std::string& path);

// By its own name or its folder's.
bool is_named_for_tests(const std::string& path);
bool is_named_as_helper(const std::string& path);

// `add` for src/add.js, add/index.js, add.test.js, test_add.py and golden/add.txt.
std::string subject_of(const std::string& path);

}  // namespace proofgate::ecosystems
