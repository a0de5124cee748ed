import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Log } from "../log";
import { count, plural } from "../text/format";
import { Icon } from "./icon";

// As .log-line has it. Only the lines in view exist, with a margin for scrolling that outruns the script.
const lineHeight = 20;
const linesInView = 32;
const marginLines = 24;
const longestLine = 2000;

const literally = (text: string) => new RegExp(`(${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");

/** Of a very long line, the start, or the part around its first match. */
function shown(text: string, pattern: RegExp | null): ComponentChildren {
  const start = pattern && text.length > longestLine ? Math.max(0, text.search(pattern) - 40) : 0;
  const part = (start > 0 ? "…" : "") + text.slice(start, start + longestLine) + (text.length > start + longestLine ? "…" : "");
  return pattern ? part.split(pattern).map((piece, index) => (index % 2 === 1 ? <mark>{piece}</mark> : piece)) : part;
}

export function LogView({ log, whenEmpty, tools }: { log: Log; whenEmpty: string; tools?: ComponentChildren }) {
  const pane = useRef<HTMLDivElement>(null);
  const followsEnd = useRef(true);
  const [topLine, setTopLine] = useState(0);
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
    setTopLine(Math.floor(scrollTop / lineHeight));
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

  const search = (text: string) => {
    setQuery(text);
    setTurn(0);
  };
  const stepOnEnter = (event: KeyboardEvent) => {
    if (event.key === "Enter") setTurn(turn + (event.shiftKey ? -1 : 1));
  };
  const first = Math.max(0, topLine - marginLines);
  const found = matches.length > 0 ? `${count(matchNumber + 1)} of ${count(matches.length)}` : "No match";

  return (
    <section class="log" aria-label="Log">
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
      <div class="log-pane" ref={pane} tabIndex={0} role="group" aria-label="Log lines" onScroll={noteScroll}>
        {log.lines.length === 0 && <p class="log-empty">{whenEmpty}</p>}
        <div class="log-lines" style={{ height: `${log.lines.length * lineHeight}px`, paddingTop: `${first * lineHeight}px` }}>
          {log.lines.slice(first, topLine + linesInView + marginLines).map(({ text, stream }, offset) => {
            const index = first + offset;
            return (
              <div key={index} class={`log-line ${stream}${index === current ? " current" : ""}`} data-number={log.dropped + index + 1}>
                {shown(text, pattern)}
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
