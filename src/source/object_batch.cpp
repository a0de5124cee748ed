#include "source/object_batch.hpp"

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::source {
namespace {

// One answer of `git cat-file --batch`: its type, its content, and what follows it.
struct BatchAnswer {
  std::string_view type;
  std::string_view content;
  std::string_view rest;
};

BatchAnswer next_answer(std::string_view output) {
  const auto [header, rest] = base::cut(output, "\n");
  const auto size = base::parse_number<std::size_t>(base::cut(header, " ").second);
  if (!size || *size >= rest.size()) return {"missing", {}, rest};
  return {base::cut(header, " ").first, rest.substr(0, *size), rest.substr(*size + 1)};
}

}  // namespace

void ObjectBatch::ask(std::string key, const Git& git, std::string_view object) {
  Questions& questions = questions_[&git];
  questions.keys.push_back(std::move(key));
  questions.input.append(object).push_back('\n');
}

std::map<std::string, std::string> ObjectBatch::read(std::uint64_t max_bytes, const base::Deadline& deadline) const {
  std::map<std::string, std::string> contents;
  std::uint64_t bytes_left = max_bytes;
  for (const auto& [git, questions] : questions_) {
    base::Command batch = git->command({"cat-file", "--batch=%(objecttype) %(objectsize)"});
    batch.input = questions.input;
    batch.max_output_bytes = bytes_left;
    std::string output;
    try {
      output = Git::output(batch, deadline);
    } catch (const base::OutputTooLarge&) {
      throw evidence::Inconclusive(
          evidence::Reason::repository_limit_exceeded,
          "The commit's lockfile, manifests or local dependencies are larger than the limit of {}.",
          base::format_bytes(max_bytes));
    }
    bytes_left -= output.size();
    std::string_view rest = output;
    for (const std::string& key : questions.keys) {
      const BatchAnswer answer = next_answer(rest);
      if (answer.type == "blob") contents.emplace(key, answer.content);
      rest = answer.rest;
    }
  }
  return contents;
}

}  // namespace proofgate::source
