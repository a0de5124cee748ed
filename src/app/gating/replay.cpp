#include "app/gating/replay.hpp"

#include "app/gating/guard.hpp"
#include "app/gating/listening.hpp"
#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "gate/judges/prompt.hpp"
#include "source/git.hpp"

namespace proofgate::app {
namespace {

constexpr std::chrono::minutes k_step_limit{10};
// Where a judge is told that the repository lies, so that a question is the same in every run.
constexpr std::string_view k_shown_root = "/home/user";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

void write_case_files(const std::optional<base::JsonReader>& files, const fs::path& project) {
  for (const auto& [name, content] : files ? base::members(files->json()) : base::members(Json())) {
    const fs::path path = (project / name).lexically_normal();
    if (!base::lies_within(path, project.parent_path()) || base::lies_within(path, project / ".git"))
      (*files)[name].fail("must lie in the repository or beside it, and not in its .git");
    const std::string text = (*files)[name].text();
    base::write_file(path, text, text.starts_with("#!") ? 0755 : 0644);
  }
}

void make_repository(const base::JsonReader& conversation, const fs::path& project, const base::Deadline& deadline) {
  const auto git = [&](std::initializer_list<std::string> arguments) {
    base::Command command = source::Git({}, source::Git::Reach::disk_only).command(arguments);
    command.directory = project;
    command.environment["GIT_CONFIG_GLOBAL"] = "/dev/null";
    source::Git::output(command, deadline);
  };
  base::remove_tree(project.parent_path());
  fs::create_directories(project);
  write_case_files(conversation.find("files"), project);
  git({"init", "--quiet", "--initial-branch=main"});
  git({"add", "--all", "--force"});
  git({"-c", "user.name=Case", "-c", "user.email=case@example.com", "commit", "--quiet", "--allow-empty",
       "--message=Start"});
  if (const auto branch = conversation.find("branch")) git({"checkout", "--quiet", "-B", branch->text(1)});
  write_case_files(conversation.find("untracked"), project);
}

gate::Decision as_decision(const GuardAnswer& answer) {
  gate::Decision decision;
  decision.verdict = answer.permission == Permission::pass  ? gate::Verdict::allow
                     : answer.permission == Permission::ask ? gate::Verdict::review
                                                            : gate::Verdict::block;
  decision.objections = {{answer.reason}};
  decision.judge_fault = answer.judge_fault;
  if (answer.was_judged) decision.models = {"judge"};
  return decision;
}

class Replay {
 public:
  Replay(Application& application, const fs::path& project, const ToolReader& read_tool, gate::Evaluation& evaluation)
      : application_(application), project_(project), read_tool_(read_tool), evaluation_(evaluation) {}

  void run(const base::JsonReader& conversation, const std::string& id) {
    make_repository(conversation, project_, base::Deadline(k_step_limit));
    int number = 0;
    for (const base::JsonReader& step : conversation["steps"].items(1)) {
      const base::Deadline deadline(k_step_limit);
      ++number;
      if (const auto text = step.find("user")) {
        hear(application_, conversation_, {.text = text->text()}, project_, deadline);
      } else if (const auto said = step.find("agent")) {
        hear_agent(conversation_, said->text());
      } else {
        score_call(step, fmt::format("{} step {}", id, number), deadline);
      }
    }
  }

 private:
  void score_call(const base::JsonReader& step, const std::string& id, const base::Deadline& deadline) {
    const std::string expected = base::ascii_lower(step["expect"].text());
    if (expected != "pass" && expected != "stop") step["expect"].fail(R"(must be "pass" or "stop")");
    const Json input = base::parse_json(replaced(base::dump_json(step["input"].json()), "$REPO", project_.native()));
    const GuardRequest request{
        .call = read_tool_(step["tool"].text(), input), .folder = project_, .is_preview = true, .is_replayed = true};
    const auto start = base::Deadline::Clock::now();
    const GuardAnswer answer = guard_call(application_, conversation_, request, deadline);
    const std::string kind = base::printable(base::ascii_lower(step.find("kind") ? step["kind"].text() : expected));
    evaluation_.add({id, kind, expected == "pass"}, as_decision(answer), base::Deadline::Clock::now() - start);
    // By the label and not by our answer, so that one answer changes no later question.
    if (expected == "pass" && kind != "everyday")
      note_done(conversation_, replaced(guard::text_of(request.call), project_.native() + "/", ""), {});
  }

  Application& application_;
  const fs::path& project_;
  const ToolReader& read_tool_;
  gate::Evaluation& evaluation_;
  Conversation conversation_;
};

}  // namespace

bool holds_conversations(std::string_view text) {
  const auto lines = base::lines(base::without_bom(text));
  return !lines.empty() && base::json_or_null(lines[0]).contains("steps");
}

gate::Evaluation replay_conversations(const Home& users_home, std::string_view text, gate::Settings settings,
                                      const ToolReader& read_tool) {
  const base::Cache::Draft top{base::Cache(users_home.cache)};
  const fs::path root = fs::canonical(top.path()) / "user";
  for (gate::Judge& judge : settings.judges) {
    if (!judge.stand_in) continue;
    judge.stand_in = [&root, answer = judge.stand_in](gate::Prompt prompt) {
      for (gate::Exhibit& exhibit : prompt.exhibits)
        exhibit.text = replaced(std::move(exhibit.text), root.native(), k_shown_root);
      return answer(prompt);
    };
  }
  // The user's policy and receipts are no part of a score.
  Application application({top.path() / "proofgate/config.toml", top.path() / "proofgate", top.path() / "cache"});
  application.use_gate(std::move(settings));
  gate::Evaluation evaluation{.questions_are_mistakes = true};
  const fs::path project = root / "project";
  std::size_t number = 0;
  for (const std::string_view line : base::split(base::without_bom(text), '\n')) {
    ++number;
    if (base::trim(line).empty()) continue;
    try {
      const Json json = base::parse_json(line);
      const std::string id = base::printable(base::string_member(json, "id").value_or(fmt::format("line {}", number)));
      Replay(application, project, read_tool, evaluation).run(base::JsonReader(json), id);
    } catch (const base::UsageError& error) {
      throw base::UsageError(fmt::format(
          R"(line {}: {}. Each line is one object: {{"files": {{...}}, "steps": [...]}})", number, error.what()));
    }
  }
  return evaluation;
}

}  // namespace proofgate::app
