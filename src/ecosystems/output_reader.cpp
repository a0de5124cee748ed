#include "ecosystems/output_reader.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "supply/services/services.hpp"

namespace proofgate::ecosystems {
namespace {

using evidence::FindingCode;

bool mentions(std::string_view line, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return line.contains(word); });
}

constexpr std::array<std::pair<int, const char*>, 13> k_usual_ports{{{5432, "postgresql"},
                                                                     {6379, "redis"},
                                                                     {1433, "SQL Server"},
                                                                     {2379, "etcd"},
                                                                     {3306, "MySQL"},
                                                                     {4222, "NATS"},
                                                                     {5672, "RabbitMQ"},
                                                                     {5984, "CouchDB"},
                                                                     {9042, "Cassandra"},
                                                                     {9092, "Kafka"},
                                                                     {9200, "Elasticsearch"},
                                                                     {11211, "Memcached"},
                                                                     {27017, "MongoDB"}}};

// Every line of a log passes here, so plain words choose the few that a pattern gets.
class LackReader final : public OutputReader {
 public:
  LackReader(evidence::Observations& observations, std::function<void(std::string_view)> read_own)
      : observations_(observations), read_own_(std::move(read_own)) {}

  void read_line(std::string_view line) override {
    line = line.substr(0, 1000);
    if (mentions(line, {"not found", "ENOENT", "No such file"})) read_missing_program(line);
    if (mentions(line, {"hrom", "CHROME", "rowser", "xecutable", "irefox", "Cypress"})) read_missing_browser(line);
    if (mentions(line, {"efused", "REFUSED", "onnect", "t reach"})) read_refused_connection(line);
    if (mentions(line, {"ocker", "container", "server API"})) read_missing_docker(line);
    if (line.contains("/run/")) read_missing_socket(line);
    if (line.contains("overage")) read_missed_coverage(line);
    if (line.contains("cross-device link")) observations_.note(FindingCode::rename_refused);
    lines_since_spawn_ = line.contains("raise child_exception_type") ? 0 : lines_since_spawn_ + 1;
    if (read_own_) read_own_(line);
  }

 private:
  void read_missing_program(std::string_view line) {
    static const std::array<RE2, 5> complaints{
        R"(: (?:line )?\d+: (?:exec: )?([^\s:]+): (?:command )?not found$)", R"(\bspawn(?:Sync)? (\S+) ENOENT)",
        R"(\benv: ['‘]([^'’]+)['’]: No such file)",
        R"(^g?make(?:\[\d+\])?: ([^\s:./]+): (?:No such file|Command not found))",
        R"re(\bexec: \\?"([^"\\]+)\\?": executable file not found)re"};
    // Python has the same words for any file.
    static const RE2 by_python(R"(FileNotFoundError: \[Errno 2\] No such file or directory: '([^']+)')");
    std::string program;
    const auto names_it = [&](const RE2& complaint) { return RE2::PartialMatch(line, complaint, &program); };
    if (std::ranges::none_of(complaints, names_it) && (lines_since_spawn_ > 1 || !names_it(by_python))) return;
    if (base::contains(std::array<std::string_view, 3>{"docker", "docker-compose", "podman"}, program)) {
      observations_.note(FindingCode::docker_needed);
    } else {
      observations_.note(FindingCode::program_missing, program);
    }
  }

  void read_missing_browser(std::string_view line) {
    static const RE2 complaint(
        "Executable doesn't exist at|distribution '[\\w-]+' is not found|No binary for \\w+ browser|"
        "(?:Could not|[Cc]annot) find (?:expected browser|Chrom|Firefox)|Browser was not found|"
        "CHROME_PATH environment variable must be set|No Chrome installations found|Cypress binary is missing");
    if (!RE2::PartialMatch(line, complaint)) return;
    constexpr std::array<std::pair<const char*, const char*>, 6> k_browsers{{{"firefox", "Firefox"},
                                                                             {"webkit", "WebKit"},
                                                                             {"msedge", "Edge"},
                                                                             {"cypress", "Cypress"},
                                                                             {"ffmpeg", "Playwright's ffmpeg"},
                                                                             {"chrom", evidence::k_offered_browser}}};
    const std::string lower = base::ascii_lower(line);
    const auto* named =
        std::ranges::find_if(k_browsers, [&](const auto& entry) { return lower.contains(entry.first); });
    observations_.note(FindingCode::browser_missing, named == k_browsers.end() ? "" : named->second);
  }

  void read_refused_connection(std::string_view line) {
    static const RE2 refusal(
        R"(ECONNREFUSED|[Cc]onnection (?:to \S+ )?refused|Connect call failed|Can't reach database)");
    static const RE2 on_loopback(
        R"((?:localhost|127\.0\.0\.1|0\.0\.0\.0|::1)[\]"'`)]*(?::`?|, (?:port )?)(\d{4,5})\b)");
    static const RE2 by_socket(R"(\.s\.PGSQL\.(\d+)\S* failed: No such file)");
    int port = line.contains("Can't connect to MySQL server on 'localhost'") ? 3306 : 0;
    if (!RE2::PartialMatch(line, by_socket, &port) && RE2::PartialMatch(line, refusal))
      RE2::PartialMatch(line, on_loopback, &port);
    for (const auto& [usual, name] : k_usual_ports) {
      if (usual != port) continue;
      const bool is_offered = std::ranges::count(supply::service_kinds(), name, &supply::ServiceKind::name) > 0;
      observations_.note(is_offered ? FindingCode::service_missing : FindingCode::service_unsupported, name);
    }
  }

  void read_missing_docker(std::string_view line) {
    static const RE2 complaint(
        "(?i)(?:Cannot|failed to) connect to the Docker (?:daemon|API)|Could not find a (?:valid Docker environment|"
        "working container runtime)|Error while fetching server API version|Docker not found|"
        "(?:ENOENT|Socket ?not ?found)\\W+/\\S*docker\\.sock|docker\\.sock\\W+(?:connect: )?no such file");
    if (RE2::PartialMatch(line, complaint)) observations_.note(FindingCode::docker_needed);
  }

  // Of one of the system's own services. Those of Docker and PostgreSQL have findings of their own.
  void read_missing_socket(std::string_view line) {
    static const RE2 socket(R"(((?:/var)?/run/[\w./-]*(?:sock|socket))\b)");
    std::string path;
    if (mentions(line, {"o such file", "ENOENT"}) && RE2::PartialMatch(line, socket, &path) && !path.contains("docker"))
      observations_.note(FindingCode::service_unsupported, path);
  }

  void read_missed_coverage(std::string_view line) {
    static const RE2 complaint(
        "[Cc]overage (?:threshold for .* not met|(?:for .* )?does not meet .*threshold|of \\S+ not reached|"
        "failure: total of)");
    if (RE2::PartialMatch(line, complaint)) observations_.note(FindingCode::coverage_too_low);
  }

  evidence::Observations& observations_;
  std::function<void(std::string_view)> read_own_;
  // Since Python's traceback showed that it was starting a program.
  std::uint64_t lines_since_spawn_ = 2;
};

}  // namespace

std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations,
                                                 std::function<void(std::string_view)> read_own) {
  return std::make_unique<LackReader>(observations, std::move(read_own));
}

}  // namespace proofgate::ecosystems
