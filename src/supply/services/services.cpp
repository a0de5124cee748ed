#include "supply/services/services.hpp"

#include "base/process.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "supply/system.hpp"

namespace proofgate::embedded {
extern const std::string_view postgresql_service;
extern const std::string_view redis_service;
}  // namespace proofgate::embedded

namespace proofgate::supply {
namespace {

// Debian keeps each major version in a folder of its own.
std::optional<fs::path> find_postgresql() {
  std::map<int, fs::path> servers;
  for (const fs::path& folder : base::list_folder("/usr/lib/postgresql")) {
    const auto major = base::parse_number<int>(folder.stem().native());
    if (major && exists(folder / "bin/postgres")) servers[*major] = folder / "bin/postgres";
  }
  return servers.empty() ? base::find_program("postgres", sandbox::k_system_path) : servers.rbegin()->second;
}

std::optional<fs::path> find_redis() { return base::find_program("redis-server", sandbox::k_system_path); }

sandbox::Job service_job(const ServiceKind& kind, const char* action) {
  return {{"/bin/sh", "-c", std::string(kind.script), kind.name, kind.find_server().value(), action}};
}

void require_started(const ServiceKind& kind, const sandbox::Captured& result) {
  if (result.exit_code == 0) return;
  throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "{} does not start in the sandbox: {}",
                               kind.title, base::tail(result.output, 1500));
}

}  // namespace

const std::vector<ServiceKind>& service_kinds() {
  static const std::vector<ServiceKind> kinds{
      {"postgresql",
       "postgresql",
       "PostgreSQL",
       find_postgresql,
       embedded::postgresql_service,
       true,
       {{"DATABASE_URL", "postgresql://postgres:postgres@127.0.0.1:5432/postgres"},
        {"PGHOST", "127.0.0.1"},
        {"PGPORT", "5432"},
        {"PGUSER", "postgres"},
        {"PGPASSWORD", "postgres"},
        {"PGDATABASE", "postgres"},
        {"PGSSLMODE", "disable"}}},
      {"redis",
       "redis-server",
       "Redis",
       find_redis,
       embedded::redis_service,
       false,
       {{"REDIS_URL", "redis://127.0.0.1:6379"}}}};
  return kinds;
}

std::optional<std::string> ServiceKind::describe(const Context& context) const {
  const auto server = find_server();
  if (!server) return std::nullopt;
  return context.cache.remember_of_file("service", *server, [&] {
    std::string version;
    RE2::PartialMatch(base::run_process({{*server, "--version"}}, context.deadline).output, R"((\d+(?:\.\d+)+))",
                      &version);
    return fmt::format("{} {}", title, version);
  });
}

Services::Services(const std::set<std::string>& names, const Context& context) : context_(context) {
  for (const ServiceKind& kind : service_kinds()) {
    if (!names.contains(kind.name)) continue;
    const auto described = kind.describe(context);
    if (!described) {
      throw evidence::Inconclusive(evidence::Reason::runtime_unavailable,
                                   "The recipe names the service {}, which this machine lacks. {}", kind.name,
                                   kind.remedy());
    }
    kinds_.push_back(&kind);
    description_ += (description_.empty() ? "" : ", ") + *described;
  }
}

void Services::add_to(sandbox::Layout& layout) {
  for (const ServiceKind* kind : kinds_) {
    if (!kind->has_prepared_data) continue;
    const Json inputs{{"script", kind->script},
                      {"system", runtime_digest(kind->describe(context_).value(), context_.cache)}};
    prepared_.push_back(provide_layer(inputs, context_, [&](LayerDraft& draft) {
      require_started(*kind, draft.run(service_job(*kind, "prepare")));
    }));
    layout.mounts["/proofgate/services/" + kind->name] = prepared_.back().files() / "layer";
  }
}

base::Environment Services::variables() const {
  base::Environment all;
  for (const ServiceKind* kind : kinds_) all.insert(kind->variables.begin(), kind->variables.end());
  return all;
}

void Services::start(sandbox::Sandbox& sandbox) const {
  for (const ServiceKind* kind : kinds_)
    require_started(*kind, run_captured(sandbox, service_job(*kind, "start"), context_.deadline));
}

// One that a script has ended cannot be stopped, and that is no fault.
void Services::stop(sandbox::Sandbox& sandbox) const {
  for (const ServiceKind* kind : kinds_) run_captured(sandbox, service_job(*kind, "stop"), context_.deadline);
}

}  // namespace proofgate::supply
