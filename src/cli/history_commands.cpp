#include "app/runs/run_json.hpp"
#include "app/runs/run_lookup.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/run_text.hpp"
#include "store/log_reader.hpp"

namespace proofgate::cli {
namespace {

// What its verdict alone does not say.
std::string remark_on(const store::Run& run) {
  if (run.request.tests_from) return fmt::format("  with the tests of {:.12}", *run.request.tests_from);
  const std::string_view label = app::look_of(app::standing_of(run)).label;
  return label == state_of(run) ? "" : fmt::format("  {}", label);
}

ExitCode list_runs(const Arguments& arguments) {
  app::Application application;
  const auto limit = static_cast<std::size_t>(arguments.number("--limit", 1, 10'000).value_or(20));
  const auto runs = application.store().runs().list({.limit = limit});
  if (arguments.wants_json()) {
    Json list = Json::array();
    for (const store::Run& run : runs) list.push_back(app::run_json_with_observations(run));
    print_json(list);
    return ExitCode::success;
  }
  if (runs.empty()) print_note("No runs yet. Start one with `proofgate verify SOURCE`.");
  for (const store::Run& run : runs) {
    Text()
        .add(fmt::format("{}  {}Z  ", run.id, base::format_time(run.created_at).substr(0, 16)))
        .add(fmt::format("{:<12}", state_of(run)), tone_of(app::standing_of(run)))
        .add("  " + describe_subject(run.request.subject))
        .line(remark_on(run), Tone::faint)
        .print();
  }
  return ExitCode::success;
}

ExitCode print_log(const Arguments& arguments) {
  app::Application application;
  const store::Run run = app::require_run(application, *arguments.value("ID"));
  // Record by record, since a log can be far larger than we may grow.
  bool is_first = true;
  if (arguments.wants_json()) Text().line("[").print();
  const auto print_record = [&](const evidence::LogRecord& record) {
    if (arguments.wants_json()) {
      Text().add(is_first ? "" : ",").print();
      print_json({{"stream", base::name_of(record.stream)},
                  {"createdAt", base::format_time(record.created_at)},
                  {"content", record.content}});
    } else {
      Text().add(record.content, record.stream == evidence::Stream::system ? Tone::faint : Tone::plain).print();
    }
    is_first = false;
  };
  store::LogReader log(application.store().runs(), run.id);
  for (auto page = log.next_page(); !page.empty(); page = log.next_page()) {
    for (const store::LogEntry& entry : page) print_record(entry.record);
  }
  if (arguments.wants_json()) Text().line("]").print();
  if (is_first) print_note("This run printed nothing, or its log has expired.");
  return ExitCode::success;
}

}  // namespace

std::vector<Command> history_commands() {
  return {{"runs",
           "List runs, the newest first",
           {{.name = "--limit", .help = "How many (default: 20)", .value_name = "N"}},
           list_runs},
          {"logs",
           "Print a run's redacted log",
           {{"ID", "A run's id, or its start", Option::Takes::required_value}},
           print_log}};
}

}  // namespace proofgate::cli
