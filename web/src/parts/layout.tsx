import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { ago, dateAndTime } from "../text/format";
import type { Tone } from "../text/tone";
import { Icon } from "./icon";

interface Parent {
  children?: ComponentChildren;
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Proofgate`;
  }, [title]);
}

export function PageHead({ kind, title, status, children }: Parent & { kind?: string; title: string; status?: string }) {
  useTitle(status ? `${status}: ${title}` : title);
  return (
    <header class="page-head">
      {kind && <p class="eyebrow">{kind}</p>}
      <h1>{title}</h1>
      {children}
    </header>
  );
}

export function Card({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Notice({ tone, title, code, children }: Parent & { tone: Tone; title: string; code?: string }) {
  return (
    <div class={`notice tone-${tone}`}>
      <Icon name={tone} />
      <div>
        <p class="notice-title">
          {title} {code && <code class="chip">{code}</code>}
        </p>
        {children}
      </div>
    </div>
  );
}

/** Leaves out the rows that have no value. */
export function Facts({ rows }: { rows: Record<string, ComponentChildren> }) {
  const given = Object.entries(rows).filter(([, value]) => value);
  return (
    <dl class="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Ago({ time }: { time: string }) {
  return (
    <time dateTime={time} title={dateAndTime(time)}>
      {ago(time)}
    </time>
  );
}

export function Loading() {
  return (
    <p class="loading" role="status">
      <Icon name="running" /> Loading
    </p>
  );
}

export function Pager({ label = "Pages", newest, older }: { label?: string; newest: string | null; older: string | null }) {
  if (!newest && !older) return null;
  return (
    <nav class="pager" aria-label={label}>
      {newest && <a class="button" href={newest}>Newest</a>}
      {older && <a class="button" href={older}>Older <Icon name="arrow" /></a>}
    </nav>
  );
}
