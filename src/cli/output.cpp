#include "cli/output.hpp"

#include <unistd.h>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/report.hpp"

namespace proofgate::cli {
namespace {

// The first error in writing to standard output.
int output_errno = 0;

void write_out(std::FILE* stream, std::string_view bytes) {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0;
  if (!written && stream == stdout && output_errno == 0) output_errno = errno;
}

}  // namespace

Tone tone_of(ExitCode code) {
  if (code == ExitCode::success) return Tone::good;
  return code == ExitCode::undecided ? Tone::doubtful : Tone::bad;
}

Tone tone_of(app::Tone tone) {
  if (tone == app::Tone::good) return Tone::good;
  return tone == app::Tone::bad ? Tone::bad : Tone::doubtful;
}

Tone tone_of(app::Standing standing) { return tone_of(app::look_of(standing).tone); }

Text no_verdict_text(std::string_view code, std::string_view why) {
  return Text().line("INCONCLUSIVE", Tone::doubtful).field("Why", fmt::format("{}: {}", code, why));
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1 && base::variable("TERM") != "dumb"; }

Text::Text(std::FILE* stream) : stream_(stream), has_colour_(is_terminal(stream) && !base::variable("NO_COLOR")) {}

Text& Text::add(std::string_view text, Tone tone) {
  constexpr std::array k_colours{"", "1;32", "1;31", "1;33", "2"};
  const std::string safe = base::printable(text);
  content_ += has_colour_ && tone != Tone::plain
                  ? fmt::format("\x1b[{}m{}\x1b[0m", k_colours.at(static_cast<std::size_t>(tone)), safe)
                  : safe;
  return *this;
}

Text& Text::field(std::string_view label, std::string_view value) {
  for (const std::string_view part : base::split(value, '\n')) {
    add(fmt::format("  {:<9} ", std::exchange(label, "")), Tone::faint).line(part);
  }
  return *this;
}

void Text::print() const { write_out(stream_, content_); }

// Escaped to ASCII, since JSON leaves some control characters as they are.
void print_json(const Json& value) {
  write_out(stdout, value.dump(2, ' ', true, Json::error_handler_t::replace) + "\n");
}

void print_either(const Arguments& arguments, const Json& json, const Text& text) {
  if (arguments.wants_json()) {
    print_json(json);
  } else {
    text.print();
  }
}

void write_output_file(const std::string& path, std::string_view content) {
  const fs::file_status target = fs::symlink_status(path);
  (exists(target) && !is_regular_file(target) ? base::write_file : base::replace_file)(path, content, 0644);
}

void print_note(std::string_view text) { Text(stderr).line(text).print(); }

void finish_output() {
  if (output_errno != 0 && output_errno != EPIPE) base::throw_errno("cannot write the output", output_errno);
}

ExitCode report_failure(const std::exception& failure, bool as_json) {
  const bool is_usage = dynamic_cast<const base::UsageError*>(&failure) != nullptr;
  std::string_view code = is_usage ? "INVALID_REQUEST" : "INTERNAL_ERROR";
  if (const auto* known = dynamic_cast<const evidence::Inconclusive*>(&failure)) code = base::name_of(known->reason());
  print_note(fmt::format("proofgate: {}", failure.what()));
  if (as_json) {
    print_json({{"contractVersion", evidence::k_contract_version},
                {"error", {{"code", code}, {"message", failure.what()}, {"retryable", !is_usage}}}});
  }
  return is_usage ? ExitCode::usage : ExitCode::undecided;
}

}  // namespace proofgate::cli
