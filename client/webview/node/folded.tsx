import { type ComponentChild, Fragment } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../text";
import { runsOf } from "./folds";

interface Props<Row> {
  readonly rows: readonly Row[];
  readonly noun: string;
  isNotable(row: Row): boolean;
  children(row: Row, index: number): ComponentChild;
}

/** Rows, with the long dull stretches behind buttons. */
export function Folded<Row>({ rows, noun, isNotable, children: draw }: Props<Row>) {
  // By position among the runs, which an edit changes less often than it does a row's number.
  const [opened, setOpened] = useState<readonly number[]>([]);
  return (
    <>
      {runsOf(rows.map(isNotable)).map(({ start, end, folded }, run) => {
        const isOpen = opened.includes(run);
        const toggle = () => setOpened(isOpen ? opened.filter((other) => other !== run) : [...opened, run]);
        return (
          <Fragment key={run}>
            {folded && (
              <button class="fold" aria-expanded={isOpen} onClick={toggle}>
                {isOpen ? "▾ Hide" : "▸ Show"} {counted(end - start, noun)}
              </button>
            )}
            {(!folded || isOpen) && rows.slice(start, end).map((row, index) => draw(row, start + index))}
          </Fragment>
        );
      })}
    </>
  );
}
