#include "source/login.hpp"

#include "base/text.hpp"
#include "source/git.hpp"

namespace proofgate::source {
namespace {

// A locked key ring may wait for its password for ever.
constexpr std::chrono::seconds k_helper_time_limit{10};

// Git adds the action, which `:` swallows. The shell's own printf starts no process.
constexpr const char* k_answering_helper =
    R"(!printf 'username=%s\npassword=%s\n' "$PROOFGATE_GIT_USER" "$PROOFGATE_GIT_SECRET"; :)";

// Unlike `-c`, this allows any character in the name, but it ranks below `-c`.
void configure(base::Command& git, const std::string& name, const std::string& value) {
  const int at = base::parse_number<int>(git.environment["GIT_CONFIG_COUNT"]).value_or(0);
  git.environment[fmt::format("GIT_CONFIG_KEY_{}", at)] = name;
  git.environment[fmt::format("GIT_CONFIG_VALUE_{}", at)] = value;
  git.environment["GIT_CONFIG_COUNT"] = std::to_string(at + 1);
}

}  // namespace

std::string origin_of(const std::string& address) {
  const auto [scheme, rest] = base::cut(address, "://");
  const std::string_view authority = base::cut(rest, "/").first;
  return base::ascii_lower(fmt::format("{}://{}", scheme, authority.substr(authority.rfind('@') + 1)));
}

std::optional<Login> Login::from_environment() {
  for (const char* name : {"GH_TOKEN", "GITHUB_TOKEN"}) {
    const std::string token(base::trim(base::variable(name).value_or("")));
    if (!token.empty()) return Login{"x-access-token", token, fmt::format("the token in {}", name)};
  }
  return std::nullopt;
}

std::optional<Login> Login::from_helpers(const std::string& address, const base::Deadline& deadline) {
  base::Command fill =
      Git({}, Git::Reach::disk_only).command({"-c", "credential.interactive=false", "credential", "fill"});
  std::ranges::replace(fill.arguments, std::string("credential.helper="), std::string("core.askPass="));
  fill.environment["GCM_INTERACTIVE"] = "never";
  fill.input = fmt::format("url={}\n\n", address);
  try {
    const auto filled = base::run_process(fill, deadline.within(k_helper_time_limit));
    Login login{.description = "the login from git's credential helper"};
    for (const std::string_view line : base::split(filled.output, '\n')) {
      const auto [name, value] = base::cut(line, "=");
      if (name == "username") login.user = value;
      if (name == "password") login.secret = value;
    }
    return filled.ok() ? std::optional(login) : std::nullopt;
  } catch (const base::TimedOut&) {
    deadline.check();
    return std::nullopt;
  }
}

void Login::give_to(base::Command& git, const std::string& address) const {
  // Only the address itself gets an answer, and not a proxy, or where a setting or a redirect leads.
  configure(git, fmt::format("http.{}.followRedirects", address), "false");
  git.environment["PROOFGATE_GIT_USER"] = user;
  git.environment["PROOFGATE_GIT_SECRET"] = secret;
  // After the setting that empties the list of helpers.
  git.arguments.insert(std::ranges::find(git.arguments, "credential.helper=") + 1,
                       {"-c", fmt::format("credential.{}.helper={}", origin_of(address), k_answering_helper)});
}

void withhold_logins(base::Command& git, const std::string& address) {
  // The longest match wins.
  configure(git, fmt::format("url.{}.insteadOf", address), address);
  configure(git, fmt::format("http.{}.extraHeader", address), "");
  // No setting turns .netrc off. The user's other settings, such as a proxy, still count.
  const fs::path home = std::exchange(git.environment["HOME"], "/dev/null");
  git.environment.try_emplace("XDG_CONFIG_HOME", home / ".config");
  if (std::error_code absent; exists(home / ".gitconfig", absent))
    git.environment.try_emplace("GIT_CONFIG_GLOBAL", home / ".gitconfig");
  git.environment.erase("NETRC");
}

}  // namespace proofgate::source
