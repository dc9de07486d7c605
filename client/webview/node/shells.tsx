import type { DifferenceReport, ShellReport } from "../../../server/src/dry-run/report";
import type { Shell } from "../../../server/src/shell/types";
import { Mark, Notice, PlaceLink, Text } from "../parts";
import { cut } from "../text";
import { Command } from "./command";
import { pairsOf } from "./command-pairs";
import { Folded } from "./folded";

const MOST_ERRORS = 10;

function Verdict({ shell, report, isEngines }: { shell: Shell; report: ShellReport; isEngines: boolean }) {
  const { parses, checkedBy } = report;
  return (
    <div role="columnheader">
      <div class="bar">
        <b>{shell}</b>
        {isEngines && <span class="tag info">the engine's shell</span>}
      </div>
      <div class="small">
        <Mark tone={parses ? "good" : isEngines ? "error" : "warning"} /> {parses ? "parses" : "does not parse"}
        <span class="faint">, says {checkedBy === "built-in" ? "the built-in parser" : checkedBy}</span>
      </div>
    </div>
  );
}

const hasTrouble = ({ error, errors, cutShort }: ShellReport) => Boolean(error ?? cutShort ?? errors[0]);

function Trouble({ report, isEngines }: { report: ShellReport; isEngines: boolean }) {
  const { error, errorAt, cutShort } = report;
  // They would repeat a syntax error in other words.
  const errors = error === undefined ? report.errors : [];
  return (
    <div role="cell" class="stack small">
      {error !== undefined && <Notice tone={isEngines ? "error" : "warning"} text={error} at={errorAt} />}
      {errors.slice(0, MOST_ERRORS).map(({ message, runs, at }) => (
        <Notice tone="warning" text={`${runs === "maybe" ? "May report" : "Reports"}: ${message}`} at={at} />
      ))}
      {errors.length > MOST_ERRORS && <p class="faint">And {errors.length - MOST_ERRORS} more.</p>}
      {cutShort && <Notice tone="info" text={`Cut short: ${cutShort.message}`} at={cutShort.at} />}
    </div>
  );
}

export function Shells({ shells, engineShell }: { shells: Record<Shell, ShellReport>; engineShell?: Shell }) {
  const columns = ["bash", "dash"] as const;
  const pairs = pairsOf(shells.bash.commands, shells.dash.commands);
  return (
    <div class="shells" role="table" aria-label="The commands under bash and dash">
      <div class="pair head" role="row">
        {columns.map((shell) => (
          <Verdict shell={shell} report={shells[shell]} isEngines={shell === engineShell} />
        ))}
      </div>
      <Folded rows={pairs} noun="command" isNotable={({ differs }) => differs}>
        {(pair) => (
          <div class={pair.differs ? "pair differs" : "pair"} role="row">
            {columns.map((shell) => {
              const [command, other] = [pair[shell], pair[shell === "bash" ? "dash" : "bash"]];
              return (
                <div role="cell" data-shell={shell}>
                  {command ? <Command command={command} other={other} /> : <i class="faint">not run</i>}
                </div>
              );
            })}
          </div>
        )}
      </Folded>
      {columns.some((shell) => hasTrouble(shells[shell])) && (
        <div class="pair" role="row">
          {columns.map((shell) => (
            <Trouble report={shells[shell]} isEngines={shell === engineShell} />
          ))}
        </div>
      )}
    </div>
  );
}

export function Difference({ text, at, bash, dash, portable }: DifferenceReport) {
  return (
    <div class="card">
      <div class="bar">
        <code>
          <Text of={cut(text, 80)} />
        </code>
        <PlaceLink at={at} />
      </div>
      <dl>
        {Object.entries({ bash, dash, portable }).map(([label, what]) => (
          <>
            <dt>{label}</dt>
            <dd>
              <Text of={what} />
            </dd>
          </>
        ))}
      </dl>
    </div>
  );
}
