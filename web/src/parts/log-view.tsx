import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Log } from "../log";
import { count, plural } from "../text/format";
import { literally } from "../text/patterns";
import { Icon } from "./icon";
import { useRowWindow } from "./row-window";

// As .log-line and .log-pane have them.
const lineHeight = 20;
const linesInView = 32;
const longestLine = 2000;

/** Of a very long line, the start, or the part around its first match. */
function shown(text: string, pattern: RegExp | null): ComponentChildren {
  const start = pattern && text.length > longestLine ? Math.max(0, text.search(pattern) - 40) : 0;
  const part = (start > 0 ? "…" : "") + text.slice(start, start + longestLine) + (text.length > start + longestLine ? "…" : "");
  return pattern ? part.split(pattern).map((piece, index) => (index % 2 === 1 ? <mark>{piece}</mark> : piece)) : part;
}

/** A place to open the log at. Each new object moves the log there again. */
export interface LogPlace {
  /** Absent when it was looked for and not found. */
  line?: number;
  /** One that the reader did not ask for leaves a log alone that they have scrolled or searched. */
  isAsked: boolean;
}

export function LogView({ log, place, whenEmpty, tools }: { log: Log; place?: LogPlace; whenEmpty: string; tools?: ComponentChildren }) {
  const pane = useRef<HTMLDivElement>(null);
  const followsEnd = useRef(true);
  const { first, shown: linesShown, style, follow } = useRowWindow(log.lines, lineHeight, linesInView);
  const [query, setQuery] = useState("");
  const [turn, setTurn] = useState(0);
  const pattern = useMemo(() => (query ? literally(query) : null), [query]);
  const matches = useMemo(() => (pattern ? log.indexesOf(pattern) : []), [pattern, log.revision]);
  const matchNumber = ((turn % matches.length) + matches.length) % matches.length;
  const current = matches[matchNumber];

  const noteScroll = () => {
    if (!pane.current) return;
    const { scrollTop, scrollHeight, clientHeight } = pane.current;
    followsEnd.current = scrollHeight - scrollTop - clientHeight < lineHeight;
    follow(scrollTop);
  };
  const scrollTo = (top: number) => {
    pane.current?.scrollTo({ top });
    noteScroll();
  };
  useLayoutEffect(() => {
    if (followsEnd.current && current === undefined) scrollTo((log.lines.length + 1) * lineHeight);
  }, [log.revision]);
  useLayoutEffect(() => {
    if (current === undefined) return undefined;
    scrollTo((current - 6) * lineHeight);
    // Sideways too, once the line exists.
    const frame = requestAnimationFrame(() => {
      const mark = pane.current?.querySelector<HTMLElement>(".current mark");
      if (mark) pane.current?.scrollTo({ left: mark.offsetLeft + mark.offsetWidth + 40 - pane.current.clientWidth });
    });
    return () => cancelAnimationFrame(frame);
  }, [current, pattern, turn]);
  useLayoutEffect(() => {
    if (place?.line === undefined || !(place.isAsked || (followsEnd.current && !pattern))) return;
    setQuery("");
    pane.current?.scrollTo({ left: 0 });
    scrollTo((place.line - 2) * lineHeight);
  }, [place]);

  const search = (text: string) => {
    setQuery(text);
    setTurn(0);
  };
  const stepOnEnter = (event: KeyboardEvent) => {
    if (event.key === "Enter") setTurn(turn + (event.shiftKey ? -1 : 1));
  };
  const marked = pattern ? current : place?.line;
  const found = matches.length > 0 ? `${count(matchNumber + 1)} of ${count(matches.length)}` : "No match";

  return (
    <section class="log" id="log" tabIndex={-1} aria-label="Log">
      <header>
        <h2>Log <span>{log.dropped > 0 && "last "}{plural(log.lines.length, "line")}</span></h2>
        <div class="log-search" role="search">
          <Icon name="search" />
          <input type="search" aria-label="Search the log" placeholder="Search" value={query} onInput={(event) => search(event.currentTarget.value)} onKeyDown={stepOnEnter} />
          <span role="status">{pattern && found}</span>
          <button type="button" aria-label="Previous match" disabled={matches.length === 0} onClick={() => setTurn(turn - 1)}><Icon name="up" /></button>
          <button type="button" aria-label="Next match" disabled={matches.length === 0} onClick={() => setTurn(turn + 1)}><Icon name="down" /></button>
        </div>
        {tools}
      </header>
      {place?.isAsked && place.line === undefined && <p class="log-empty" role="alert">The log has no line with this test's name or message.</p>}
      <div class="log-pane" ref={pane} tabIndex={0} role="group" aria-label="Log lines" onScroll={noteScroll}>
        {log.lines.length === 0 && <p class="log-empty">{whenEmpty}</p>}
        <div class="log-lines" style={style}>
          {linesShown.map(({ text, stream }, offset) => {
            const index = first + offset;
            return (
              <div key={index} class={`log-line ${stream}${index === marked ? " current" : ""}`} data-number={log.dropped + index + 1}>
                {shown(text, pattern)}
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
