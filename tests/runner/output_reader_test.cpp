#include "ecosystems/output_reader.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"

namespace proofgate::ecosystems {
namespace {

std::string findings_in(std::string_view output) {
  evidence::Observations observations;
  const auto reader = make_output_reader(observations);
  for (const std::string_view line : base::split(output, '\n')) reader->read_line(line);
  std::string text;
  for (const auto& [code, subjects] : observations.findings)
    text += fmt::format("{} {}", base::name_of(code), fmt::join(subjects, ","));
  return text;
}

TEST(OutputReader, NamesTheServiceOfARefusedPort) {
  for (const char* line :
       {"Error: connect ECONNREFUSED 127.0.0.1:5432", "connect ECONNREFUSED ::1:5432",
        "dial tcp [::1]:5432: connect: connection refused", "Can't reach database server at `localhost`:`5432`",
        R"(connection to server at "localhost" (127.0.0.1), port 5432 failed: Connection refused)",
        R"(connection to server on socket "/var/run/postgresql/.s.PGSQL.5432" failed: No such file or directory)"})
    EXPECT_EQ(findings_in(line), "SERVICE_MISSING postgresql") << line;
  EXPECT_EQ(findings_in("Error 111 connecting to localhost:6379. Connection refused."), "SERVICE_MISSING redis");
  EXPECT_EQ(findings_in("dial tcp 127.0.0.1:3306: connect: connection refused"), "SERVICE_UNSUPPORTED MySQL");
  EXPECT_EQ(findings_in("connect ENOENT /var/run/mysqld/mysqld.sock"),
            "SERVICE_UNSUPPORTED /var/run/mysqld/mysqld.sock");
}

TEST(OutputReader, KnowsDockerByAnyOfItsClients) {
  for (const char* line :
       {"sh: 1: docker: not found", "Cannot connect to the Docker daemon at unix:///var/run/docker.sock.",
        "Error: Could not find a working container runtime strategy", "Error: connect ENOENT /var/run/docker.sock",
        "docker.errors.DockerException: Error while fetching server API version", "panic: rootless Docker not found"})
    EXPECT_EQ(findings_in(line), "DOCKER_NEEDED ") << line;
}

TEST(OutputReader, NamesAMissingProgramInEachLanguage) {
  for (const char* output :
       {"sh: 1: protoc: not found", "./x.sh: line 3: protoc: command not found",
        "/usr/bin/env: ‘protoc’: No such file or directory", "Error: spawn protoc ENOENT",
        R"(exec: "protoc": executable file not found in $PATH)", "make[1]: protoc: No such file or directory",
        "> raise child_exception_type(errno_num)\nE FileNotFoundError: [Errno 2] No such file or directory: 'protoc'"})
    EXPECT_EQ(findings_in(output), "PROGRAM_MISSING protoc") << output;
}

TEST(OutputReader, PassesOverWhatOnlyLooksAlike) {
  for (const char* line :
       {"Error: user: not found", "connect ECONNREFUSED 127.0.0.1:54321", "connect ECONNREFUSED 192.0.2.1:5432",
        "connected to localhost:5432", "FileNotFoundError: [Errno 2] No such file or directory: 'notes'",
        "ok 3 - mounts /var/run/docker.sock"})
    EXPECT_EQ(findings_in(line), "") << line;
}

}  // namespace
}  // namespace proofgate::ecosystems
