#pragma once

#include <cstdio>

#include "app/runs/standing.hpp"
#include "base/json.hpp"
#include "cli/command.hpp"

namespace proofgate::cli {

enum class Tone { plain, good, bad, doubtful, faint };

Tone tone_of(ExitCode code);
Tone tone_of(app::Tone tone);
Tone tone_of(app::Standing standing);

// Text for people. Whatever is added is made printable, so the only control sequences in it are its own colours.
class Text {
 public:
  explicit Text(std::FILE* stream = stdout);

  Text& add(std::string_view text, Tone tone = Tone::plain);
  Text& line(std::string_view text = "", Tone tone = Tone::plain) { return add(text, tone).add("\n"); }
  // "  label     value", with the value's further lines lined up.
  Text& field(std::string_view label, std::string_view value);
  const std::string& content() const { return content_; }
  void print() const;

 private:
  std::FILE* stream_;
  bool has_colour_;
  std::string content_;
};

// Where there is no run and no proof to show.
Text no_verdict_text(std::string_view code, std::string_view why);

// A terminal that understands cursor movement.
bool is_terminal(std::FILE* stream);

void print_json(const Json& value);
// The one that --json chooses.
void print_either(const Arguments& arguments, const Json& json, const Text& text);

// A link or a device, such as /dev/stdout, is written through and never replaced.
void write_output_file(const std::string& path, std::string_view content);

// A line on standard error.
void print_note(std::string_view text);

// Throws when standard output could not be written. A reader that went away, such as `head`, is no failure.
void finish_output();

// Prints the message, also as JSON on standard output if asked, and returns the exit code that fits.
ExitCode report_failure(const std::exception& failure, bool as_json);

}  // namespace proofgate::cli
