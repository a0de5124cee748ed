import { Icon, type IconName } from "../parts/icon";
import { useTitle } from "../parts/layout";
import { NewRun } from "../parts/new-run";
import { RecentRuns } from "../parts/recent-runs";
import { SignInForm } from "../parts/sign-in-form";
import { useSession } from "../session";

const steps: [IconName, string, string][] = [
  ["search", "Inspect", "Paste a repository above. Proofgate pins the commit and shows what it would run."],
  ["lock", "Run", "It installs, builds and tests that commit in a sandbox with no network, while you watch."],
  ["seal", "Share", "You get a signed receipt, which anyone can check in a browser or offline."],
];

function FirstSteps() {
  return (
    <ol class="first-steps" aria-label="How it works">
      {steps.map(([icon, title, text], index) => (
        <li key={title}>
          <Icon name={icon} />
          <strong>{index + 1}. {title}</strong>
          <p>{text}</p>
        </li>
      ))}
    </ol>
  );
}

export function HomePage() {
  const { role, isMember } = useSession();
  useTitle("Runs");
  return (
    <div class="stack loose">
      <div class="hero stack">
        <header>
          <h1>Does this commit really pass?</h1>
          <p class="lead">Run an exact commit in an offline sandbox, and get a signed receipt of what happened.</p>
        </header>
        {role === "stranger" ? <SignInForm /> : <NewRun />}
      </div>
      {isMember ? <RecentRuns whenNone={<FirstSteps />} /> : role === "guest" && <FirstSteps />}
    </div>
  );
}
