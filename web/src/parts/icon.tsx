const circle = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";

// Each kind of verdict has an outline of its own, so that none is told by colour alone.
const shapes = {
  good: `${circle}M8 12.3l2.8 2.8L16 9.4`,
  bad: "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3ZM9 9l6 6m0-6-6 6",
  doubt: "M10.3 4.2a2 2 0 0 1 3.4 0l7.6 13.3a2 2 0 0 1-1.7 3H4.4a2 2 0 0 1-1.7-3ZM12 9.5v4m0 3.3v.1",
  skipped: `${circle}M8.5 12h7`,
  waiting: `${circle}M12 7.5V12l3 2`,
  pending: circle,
  running: "M21 12a9 9 0 1 1-9-9",
  info: `${circle}M12 11v5.5M12 7.8v.1`,
  gate: "M5 21V11a7 7 0 0 1 14 0v10M9 14.5l2.2 2.2L15 12",
  seal: "M12 3l7.5 3v5.5c0 4.6-3 8-7.5 9.5-4.5-1.5-7.5-4.9-7.5-9.5V6ZM9 12l2.2 2.2L15 9.8",
  lock: "M6 11h12v9H6ZM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  globe: `${circle}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  branch: "M7 4v11m0 0a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5ZM17 9a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5Zm0 0c0 5-4 7.5-7.5 8.5",
  tag: "M4 4h7.5l9 9-7.5 7.5-9-9ZM8.5 8.5v.1",
  commit: "M3 12h5.5m7 0H21M12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7Z",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 19.5h14",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  tick: "M5 12.5l4.5 4.5L19 7",
  cross: "M6.5 6.5l11 11m0-11-11 11",
  search: "M11 4.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM16 16l4 4",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  arrow: "M5 12h14m-5.5-5.5L19 12l-5.5 5.5",
};

export type IconName = keyof typeof shapes;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={shapes[name]} />
    </svg>
  );
}
