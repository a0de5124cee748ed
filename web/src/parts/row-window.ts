import { useState } from "preact/hooks";

// For scrolling that outruns the script.
const marginRows = 24;

/** Of a long list whose rows have one height, only those in view exist. Tell `follow` where the list has scrolled to. */
export function useRowWindow<Row>(rows: Row[], rowHeight: number, rowsInView: number) {
  const [topRow, setTopRow] = useState(0);
  const first = Math.max(0, Math.min(topRow, rows.length - rowsInView) - marginRows);
  return {
    first,
    shown: rows.slice(first, first + rowsInView + 2 * marginRows),
    style: { height: `${rows.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` },
    follow: (scrollTop: number) => setTopRow(Math.floor(scrollTop / rowHeight)),
  };
}
