import type { Project, RunFindings } from "../api/run-types";
import { plural } from "../text/format";
import { projectInWords, projectName } from "../text/tests";
import { toneOf } from "../text/tone";
import { Icon } from "./icon";
import { Card, Facts } from "./layout";

function pinningInWords({ dependencies, findings }: RunFindings) {
  if (!dependencies) return "None were recorded.";
  const { pinned, files, packages } = dependencies;
  if (pinned && packages === 0) return "None were downloaded.";
  if (pinned) return <><strong>Pinned</strong> by <bdi>{files}</bdi>: {plural(packages, "package")}.</>;
  const manifests = findings.find(({ code }) => code === "DEPENDENCIES_UNPINNED")?.subjects.join(", ");
  return <><strong class="doubtful">Not pinned.</strong> Those of <bdi>{manifests ?? files}</bdi> were resolved for this run.</>;
}

interface ProjectRowProps {
  project: Project;
  /** Absent where its tests cannot be shown alone. */
  choice?: { isChosen: boolean; toggle: () => void };
}

function ProjectRow({ project, choice }: ProjectRowProps) {
  const tone = toneOf(project.outcome);
  const name = <bdi>{projectInWords(projectName(project))}</bdi>;
  return (
    <li class={`tone-${tone}`}>
      <Icon name={tone} />
      <div>
        <strong>{name}</strong> {project.outcome !== "SKIPPED" && <span class="step-outcome">{project.outcome.toLowerCase()}</span>}
        <p class="muted">{project.note}</p>
        {choice && (
          <button type="button" class="link" aria-label={`Only its tests: ${projectName(project)}`} aria-pressed={choice.isChosen} onClick={choice.toggle}>
            {choice.isChosen && <Icon name="tick" />} Only its tests
          </button>
        )}
      </div>
    </li>
  );
}

interface Props {
  about: RunFindings;
  /** The places of the projects that have results of their own. */
  withTests: Set<number | undefined>;
  chosen?: number;
  choose: (place?: number) => void;
}

export function RunProjects({ about, withTests, chosen, choose }: Props) {
  const choiceOf = (place: number) => ({ isChosen: place === chosen, toggle: () => choose(place === chosen ? undefined : place) });
  return (
    <Card title="Projects">
      <div class="stack tight projects">
        <ul class="marked">
          {about.projects.length === 0 && <li>One, at the top of the repository.</li>}
          {about.projects.map((project, place) => <ProjectRow project={project} choice={withTests.has(place) ? choiceOf(place) : undefined} />)}
        </ul>
        <Facts rows={{ Dependencies: pinningInWords(about), Runtime: about.runtime }} />
      </div>
    </Card>
  );
}
