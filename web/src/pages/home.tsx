import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Icon, type IconName } from "../parts/icon";
import { useTitle } from "../parts/layout";
import { NewProof } from "../parts/new-proof";
import { NewRun } from "../parts/new-run";
import { RecentProofs } from "../parts/recent-proofs";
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

const modes = {
  run: {
    label: "Verify a commit",
    question: "Does this commit really pass?",
    lead: "Run an exact commit in an offline sandbox, and get a signed receipt of what happened.",
    Form: NewRun,
  },
  proof: {
    label: "Prove a change",
    question: "What did this change really do?",
    lead: "Compare it with its base test by test, and get a signed verdict that shows weakened tests.",
    Form: NewProof,
  },
};

export function HomePage() {
  const { role, isMember } = useSession();
  const { query } = useLocation();
  const [mode, setMode] = useState(query.prove === undefined ? modes.run : modes.proof);
  useTitle("Runs");
  return (
    <div class="stack loose">
      <div class="hero stack">
        <header>
          <h1>{mode.question}</h1>
          <p class="lead">{mode.lead}</p>
        </header>
        {role !== "stranger" && (
          <div class="modes" role="group" aria-label="What to start">
            {Object.values(modes).map((each) => <button key={each.label} type="button" aria-pressed={each === mode} onClick={() => setMode(each)}>{each.label}</button>)}
          </div>
        )}
        {role === "stranger" ? <SignInForm /> : <mode.Form />}
      </div>
      {isMember && <RecentProofs />}
      {isMember ? <RecentRuns whenNone={<FirstSteps />} /> : role === "guest" && <FirstSteps />}
    </div>
  );
}
