#include "ecosystems/test_material.hpp"

#include <re2/re2.h>

#include "ecosystems/file_names.hpp"
#include "ecosystems/named_files.hpp"

namespace proofgate::ecosystems {
namespace {

using source::file_name_of;
using source::folder_of;

// Of several files of one name, a test means those next to it.
Paths nearest_to(const std::string& user, Paths paths) {
  for (std::string folder = user; paths.size() > 1 && !folder.empty();) {
    folder = folder_of(folder);
    const auto is_outside = [&](const std::string& path) { return !source::is_within(path, folder); };
    if (std::ranges::all_of(paths, is_outside)) continue;
    std::erase_if(paths, is_outside);
    break;
  }
  return paths;
}

class MaterialFinder {
 public:
  MaterialFinder(const source::Tree& tree, const Uses& uses) : tree_(tree), uses_(uses) {
    for (const auto& [path, use] : uses.code) {
      (uses.tests.contains(path) ? tested_ : modules_).insert(subject_of(path));
      for (const std::string& imported : use.imports) importers_[imported].insert(path);
    }
    find_helpers();
    find_data();
    if (!helpers.empty() || !data.empty()) read_product();
  }

  Paths helpers;
  Paths data;
  // Helpers that the product's code names after all: by an alias, or from another language.
  Paths misjudged;

 private:
  bool is_material(const std::string& path) const { return uses_.tests.contains(path) || helpers.contains(path); }

  Checking checking_of(const std::string& path) const {
    return uses_.code.contains(path) ? uses_.code.at(path).checking : Checking::none;
  }

  bool is_product(const std::string& path) const {
    const auto is_code = [&](const std::string& user) { return !is_material(user) && !uses_.tooling.contains(user); };
    return !is_material(path) && (uses_.offered.contains(path) || tested_.contains(subject_of(path)) ||
                                  std::ranges::any_of(importers_.at(path), is_code));
  }

  // Whether the test has other code to be about, and leaves checking to this module.
  bool checks_for(const std::string& test, const std::string& module) const {
    const CodeUse& use = uses_.code.at(test);
    const auto checks_too = [&](const std::string& other) {
      return other != module && !is_product(other) && checking_of(other) != Checking::none;
    };
    return std::ranges::any_of(use.imports, [&](const std::string& other) { return is_product(other); }) &&
           (checking_of(module) == Checking::asserts ||
            (use.checking == Checking::none && std::ranges::none_of(use.imports, checks_too)));
  }

  bool serves_tests(const std::string& path, const Paths& users) const {
    if (is_named_for_tests(path)) return true;
    if (checking_of(path) == Checking::none) return false;
    return (checking_of(path) == Checking::asserts && is_named_as_helper(path)) ||
           std::ranges::any_of(users, [&](const std::string& user) { return checks_for(user, path); });
  }

  void find_helpers() {
    for (bool grew = true; std::exchange(grew, false);) {
      for (const auto& [path, users] : importers_) {
        if (!uses_.code.contains(path) || is_material(path) || uses_.tooling.contains(path) || is_product(path))
          continue;
        if (serves_tests(path, users)) grew = helpers.insert(path).second;
      }
    }
  }

  void find_data() {
    Paths readers;
    Paths candidates;
    Paths code_folders;
    for (const auto& [path, entry] : tree_.entries()) {
      const bool is_program = is_program_file(path);
      if (is_program && (is_material(path) || uses_.inline_tests.contains(path))) readers.insert(path);
      if (is_material(path) || uses_.tooling.contains(path) || uses_.offered.contains(path)) continue;
      if (entry.kind != source::EntryKind::file) continue;
      const bool is_expectation = is_named_as_expectation(path) && !(is_program && importers_.contains(path));
      if (is_program && !is_expectation) {
        for (std::string folder = folder_of(path); code_folders.insert(folder).second;) folder = folder_of(folder);
      } else if (!is_settings_file(path) && (is_expectation || (!is_document(path) && !is_tested_itself(path)))) {
        candidates.insert(path);
      }
    }
    std::erase_if(candidates, [&](const std::string& path) {
      return may_describe_product(path, code_folders) && !is_named_as_expectation(path) &&
             !is_named_as_examples(path) && !is_named_for_tests(path) && !tested_.contains(subject_of(path));
    });
    if (candidates.empty()) return;
    const NamedFiles named(candidates);
    read_each(tree_, readers, [&](const std::string& path, const std::string& text) {
      note_reads(path, text.substr(start_of_tests(path, 0)), named, code_folders);
    });
  }

  std::size_t start_of_tests(const std::string& path, std::size_t otherwise) const {
    return uses_.inline_tests.contains(path) && !is_material(path) ? uses_.inline_tests.at(path) : otherwise;
  }

  // A test that bears its name, and that of no code, checks this data and does not check with it.
  bool is_tested_itself(const std::string& path) const {
    return tested_.contains(subject_of(path)) && !modules_.contains(subject_of(path));
  }

  void note_reads(const std::string& test, const std::string& text, const NamedFiles& named,
                  const Paths& code_folders) {
    // Else a word such as "config" is as likely the title of a test.
    static const RE2 reads_files(R"((?i)read_?(file|dir|text|bytes|to_string)|glob|(list|iter|scan|walk)_?dir|)"
                                 R"(\b(open|walk|embed|diff|cmp|cat)\b|include_(str|bytes)|ifstream|fopen)",
                                 RE2::Latin1);
    const bool reads = RE2::PartialMatch(text, reads_files);
    for (const std::string_view word : path_words(test, text)) {
      data.merge(nearest_to(test, named.files(word)));
      if (!reads) continue;
      data.merge(named.files_ending_in(word, test));
      for (const std::string& folder : nearest_to(test, named.folders(word, test))) {
        if (!code_folders.contains(folder)) data.merge(named.files_in(folder));
      }
    }
  }

  void read_product() {
    Paths product;
    for (const auto& [path, entry] : tree_.entries()) {
      const bool may_name = is_program_file(path) || (is_settings_file(path) && !file_name_of(path).contains("lock"));
      if (may_name && !is_material(path) && !data.contains(path) && !path.contains("node_modules/"))
        product.insert(path);
    }
    const Paths candidates = data;
    const NamedFiles named(candidates);
    read_each(tree_, product, [&](const std::string& path, const std::string& text) {
      const bool is_tool = uses_.tooling.contains(path) || !is_program_file(path) || is_for_developers(path);
      for (const std::string_view word :
           path_words(path, std::string_view(text).substr(0, start_of_tests(path, text.size())))) {
        release_data(word, path, is_tool, named);
        if (!is_tool && word.contains('/')) note_named_helpers(word);
      }
    });
  }

  // What is named as an expectation is the product's only if its own code plainly names it.
  void release_data(std::string_view word, const std::string& user, bool is_tool, const NamedFiles& named) {
    Paths used = named.files(word);
    for (const std::string& folder : named.folders(word, user)) used.merge(named.files_in(folder));
    for (const std::string& file : used) {
      if (!is_tool || !is_named_as_expectation(file)) data.erase(file);
    }
    for (const std::string& file : named.files_ending_in(word, user)) {
      if (!is_named_as_expectation(file)) data.erase(file);
    }
  }

  void note_named_helpers(std::string_view word) {
    const std::string subject = helpers.empty() ? "" : subject_of(std::string(word));
    for (const std::string& helper : helpers) {
      if (subject_of(helper) == subject) misjudged.insert(helper);
    }
  }

  const source::Tree& tree_;
  const Uses& uses_;
  std::map<std::string, Paths> importers_;
  // The subjects of the tests, and those of the other code.
  Paths tested_;
  Paths modules_;
};

}  // namespace

Paths material_by_use(const source::Tree& tree, Uses uses) {
  while (true) {
    MaterialFinder found(tree, uses);
    if (found.misjudged.empty()) {
      found.helpers.merge(found.data);
      return std::move(found.helpers);
    }
    uses.offered.merge(found.misjudged);
  }
}

}  // namespace proofgate::ecosystems
