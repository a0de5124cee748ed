#include "results/json_lines.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

namespace proofgate::results {

std::string json_line(const TestResult& result) {
  std::string line = fmt::format(R"({{"file":{},"name":{},"outcome":"{}")", base::dump_json(result.file),
                                 base::dump_json(result.name), base::name_of(result.outcome));
  if (result.duration_ms) line += fmt::format(R"(,"durationMs":{})", *result.duration_ms);
  if (!result.message.empty()) line += R"(,"message":)" + base::dump_json(result.message);
  return line + "}\n";
}

void JsonLinesReader::read_line(std::string_view line) {
  if (base::trim(line).empty()) return;
  const Json json = base::json_or_null(line);
  auto name = base::string_member(json, "name");
  const auto outcome = base::enum_named<Outcome>(base::string_member(json, "outcome").value_or(""));
  if (!name || !outcome) throw UnreadableReport("a line is no JSON object with a name and an outcome");
  const Json& duration = base::member(json, "durationMs");
  sink_({.name = std::move(*name),
         .file = base::string_member(json, "file").value_or(""),
         .outcome = *outcome,
         .duration_ms = duration.is_number() ? whole_milliseconds(duration.get<double>()) : std::nullopt,
         .message = base::string_member(json, "message").value_or("")});
}

}  // namespace proofgate::results
