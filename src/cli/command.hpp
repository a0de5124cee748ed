#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

// Commands are plain data, so that only the parser's own file has to compile CLI11.

namespace proofgate::cli {

enum class ExitCode { success, negative, usage, undecided, invalid_evidence };

// For PASS, ALLOW, PROVEN and HOLDS, and for FAIL, BLOCK and BROKEN. Any other word is undecided.
ExitCode exit_code_for(std::string_view verdict);

struct Option {
  // `rest` is all that follows "--", word for word.
  enum class Takes { value, required_value, values, rest, nothing };

  // "SOURCE" for a positional argument; else "--ref", or "--output,-o". It is looked up by the part before a comma.
  std::string name;
  std::string help;
  Takes takes = Takes::value;
  std::string value_name = "TEXT";
  // What a shell offers for the value, in place of file names.
  std::vector<std::string> suggestions;

  bool is_positional() const { return !name.starts_with('-'); }
};

class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> given) : given_(std::move(given)) {}

  bool has(const std::string& name) const { return given_.contains(name); }
  // Every command takes --json.
  bool wants_json() const { return has("--json"); }
  std::optional<std::string> value(const std::string& name) const;
  std::vector<std::string> values(const std::string& name) const;
  // Throws base::UsageError for anything but a whole number in the range.
  std::optional<std::int64_t> number(const std::string& name, std::int64_t min, std::int64_t max) const;

 private:
  std::map<std::string, std::vector<std::string>> given_;
};

constexpr const char* k_summary = "Proofgate verifies exact commits and gates agents' actions, and signs each answer.";
constexpr const char* k_json_help = "Print one JSON value and nothing else";

struct Command {
  // "verify", or "keys list" after a command "keys" that has no `run`.
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<ExitCode(const Arguments&)> run;
};

}  // namespace proofgate::cli
