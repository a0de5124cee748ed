#include "proof/proving_tests.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace proofgate::proof {
namespace {

// Languages spell a package's name with dashes or underscores, and in either case.
bool names_word(std::string_view message, std::string_view word) {
  const auto plain = [](std::string_view text) {
    std::string lower = base::ascii_lower(text);
    std::ranges::replace(lower, '-', '_');
    return lower;
  };
  const std::string text = plain(message);
  const std::string wanted = plain(word);
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(wanted); at != std::string::npos; at = text.find(wanted, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + wanted.size())) return true;
  }
  return false;
}

Suspects those_that(Suspects tests, const std::function<bool(const TestId&)>& fits) {
  std::erase_if(tests, [&](const auto& test) { return !fits(test.first); });
  return tests;
}

}  // namespace

ProvingTests::ProvingTests(const RunResults& base, const RunResults& change, const Files& changed)
    : base_(base), change_(change), changed_(changed), changed_tests_(changed_test_files(base, change)) {}

Suspects ProvingTests::candidates_in(const RunResults& run) const {
  Suspects found = those_that(failures_beyond(run, change_), [&](const TestId& id) {
    // Where a summary counts what passed, only failures have names.
    const bool passes_unnamed = run.is_test(id) && !change_.has(id) &&
                                change_.of({"", k_unnamed_name}).passed > run.of({"", k_unnamed_name}).passed &&
                                change_.counts().skipped <= run.counts().skipped;
    return change_.of(id).passed > run.of(id).passed || passes_unnamed;
  });
  // A script that ends before the tests with either set of them may have met a linter's complaint.
  if (run.ending == Ending::failed && run.has_crashed && base_.has_crashed) return found;

  // Old tests are blocked along with new ones, and tell nothing.
  const Suspects blocked = blocked_tests(change_, run);
  Suspects telling = those_that(blocked, [&](const TestId& id) { return base_.of(id).passed < change_.of(id).passed; });
  if (telling.empty())
    telling = those_that(blocked, [&](const TestId& id) { return changed_tests_.contains(id.file); });
  if (telling.empty() && !blocked.empty())
    telling = those_that(failures_beyond(run, change_), [&](const TestId& id) { return !run.is_test(id); });
  if (!telling.empty()) std::erase_if(found, [&](const auto& test) { return !run.is_test(test.first); });
  found.merge(telling);
  return found;
}

bool ProvingTests::may_lack(const std::set<std::string>& packages, const TestId& id, const std::string& message,
                            const RunResults& run) const {
  if (packages.empty() || base_.of(id).failed > 0) return false;
  if (std::ranges::any_of(packages, [&](const std::string& name) { return names_word(message, name); })) return true;
  if (run.of(id).failed > 0 && run.is_test(id)) return false;
  // A package may be imported under another name than its own, so what could not be loaded must be known as the
  // change's.
  return std::ranges::none_of(changed_, [&](const std::string& path) {
    const fs::path file(path);
    const bool is_code = !changed_tests_.contains(path) && file.extension() == fs::path(id.file).extension();
    return is_code && file.stem() != base::cut(fs::path(id.file).filename().string(), ".").first &&
           names_word(message, file.stem().string());
  });
}

Suspects ProvingTests::in(const RunResults& run) const {
  Suspects found = candidates_in(run);
  const std::set<std::string> packages = new_packages(run, change_);
  std::erase_if(found, [&](const auto& test) { return may_lack(packages, test.first, test.second, run); });
  return found;
}

Suspects ProvingTests::passed_again(const Suspects& proving, const RunResults& run) const {
  return those_that(proving, [&](const TestId& id) {
    if (change_.has(id)) return run.of(id).passed >= change_.of(id).passed;
    return run.of(id).failed == 0 && run.counts().passed >= change_.counts().passed;
  });
}

}  // namespace proofgate::proof
