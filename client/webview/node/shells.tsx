import type { DifferenceReport, ShellReport } from "../../../server/src/dry-run/report";
import type { Shell } from "../../../server/src/shell/types";
import { classes, Mark, Notice, PlaceLink, Text } from "../parts";
import { counted, cut } from "../text";
import { Command } from "./command";
import { type CommandPair, pairsOf } from "./command-pairs";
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
        <Mark tone={parses ? "good" : isEngines ? "error" : "info"} /> {parses ? "parses" : "does not parse"}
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
      {error !== undefined && <Notice tone={isEngines ? "error" : "info"} text={error} at={errorAt} />}
      {errors.slice(0, MOST_ERRORS).map(({ message, runs, at }) => (
        <Notice
          tone={isEngines ? "warning" : "info"}
          text={`${runs === "maybe" ? "May report" : "Reports"}: ${message}`}
          at={at}
        />
      ))}
      {errors.length > MOST_ERRORS && <p class="faint">And {errors.length - MOST_ERRORS} more.</p>}
      {cutShort && <Notice tone="info" text={`Cut short: ${cutShort.message}`} at={cutShort.at} />}
    </div>
  );
}

interface Readings {
  readonly shells: Record<Shell, ShellReport>;
  readonly engineShell?: Shell;
}

interface TableProps extends Readings {
  readonly columns: readonly Shell[];
  readonly pairs: readonly CommandPair[];
}

function Table({ shells, engineShell, columns, pairs }: TableProps) {
  return (
    <div class="shells" role="table" aria-label={`The commands under ${columns.join(" and ")}`}>
      <div class="pair head" role="row">
        {columns.map((shell) => (
          <Verdict shell={shell} report={shells[shell]} isEngines={shell === engineShell} />
        ))}
      </div>
      <Folded rows={pairs} noun="command" isNotable={({ differs }) => differs}>
        {(pair) => (
          <div class={classes("pair", pair.differs && "differs")} role="row">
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

/** Under dash, how bash differs is often the fault itself. Under bash, dash never sees the text, and is folded away. */
export function Shells({ differences, ...readings }: Readings & { differences: readonly DifferenceReport[] }) {
  const { bash, dash } = readings.shells;
  const pairs = pairsOf(bash.commands, dash.commands);
  const comparison = (
    <>
      <Table {...readings} columns={["bash", "dash"]} pairs={pairs} />
      {differences.length > 0 && <h3>{counted(differences.length, "difference")} between bash and dash</h3>}
      {differences.map((difference) => (
        <Difference {...difference} />
      ))}
    </>
  );
  if (readings.engineShell !== "bash") return comparison;
  const differs = differences.length > 0 || pairs.some(({ differs }) => differs);
  const verdict = !dash.parses ? "would not parse it" : differs ? "would differ" : "would run the same commands";
  return (
    <>
      <Table {...readings} columns={["bash"]} pairs={bash.commands.map((bash) => ({ bash, differs: false }))} />
      <details class="other-shell">
        <summary class="faint small">dash, which the engine does not use here, {verdict}</summary>
        <div class="stack">{comparison}</div>
      </details>
    </>
  );
}

function Difference({ text, at, bash, dash, portable }: DifferenceReport) {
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
