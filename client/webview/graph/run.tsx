import { useEffect, useRef, useState } from "preact/hooks";
import type {
  PathEnd,
  PathReport,
  Reservation,
  SearchReport,
  WorkflowFinding,
  WorkflowReport,
} from "../../../server/src/dry-run/workflow/report";
import type { WorkflowRun } from "../../src/panels/messages";
import { send } from "../host";
import { classes, Mark, Notice, PlaceLink, PresetChoice, Text, type Tone } from "../parts";
import { counted, visible } from "../text";
import { faultsOn, findingsOf, toneOf } from "./findings";

const ENDS: Record<PathEnd, [Tone, string]> = {
  finished: ["good", "reaches"],
  deliberate: ["info", "fails on purpose at"],
  ceiling: ["info", "meets a ceiling at"],
  timed_out: ["error", "runs out of time at"],
  death: ["error", "dies at"],
};

/** Of a long path, this many steps are shown at each end. */
const END_STEPS = 6;

const RESERVATIONS: Record<Reservation["kind"], [Tone, string]> = {
  check_errors: ["error", "has errors"],
  never_done: ["warning", "never reaches done"],
  unreached_nodes: ["warning", "has unreached nodes"],
};

function verdictOf({ errors, clean, failing, search, reservations: [gravest] = [] }: WorkflowReport): [Tone, string] {
  if (errors) return ["error", "does not compile"];
  if (failing) return ["error", "failing"];
  if (search?.failing) return ["error", "fails beyond the two passes"];
  if (gravest) return RESERVATIONS[gravest.kind];
  return clean ? ["good", "clean"] : ["warning", "inconclusive"];
}

function Finding({ finding }: { finding: WorkflowFinding }) {
  const { node, where, detail, doubt } = finding;
  const text = `${node}${where ? `, ${where}` : ""}: ${detail}${doubt ? ` ${doubt}` : ""}`;
  return <Notice tone={toneOf(finding)} text={text} at={finding} />;
}

function Reservations({ reservations = [] }: Pick<WorkflowReport, "reservations">) {
  return (
    <>
      {reservations.map(
        ({ kind, summary, errors }) =>
          errors?.map((error) => <Notice tone="error" text={`${error.code}: ${error.message}`} at={error} />) ?? (
            <Notice tone={RESERVATIONS[kind][0]} text={`In this dry run, ${summary}.`} />
          ),
      )}
    </>
  );
}

function PathList({ report, chosen }: { report: WorkflowReport; chosen: number }) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => void list.current?.children[chosen]?.scrollIntoView({ block: "nearest" }), [chosen]);
  return (
    <div ref={list} class="paths" role="radiogroup" aria-label="Paths">
      {report.paths.map(({ title, end, end_node }, path) => {
        const [tone, verb] = ENDS[end];
        const [fault] = faultsOn(report, path);
        return (
          <label key={path} title={visible(`${title}: ${verb} ${end_node}`)}>
            <input type="radio" name="path" checked={path === chosen} onChange={() => send({ type: "path", path })} />
            <Mark tone={fault && tone !== "error" ? toneOf(fault) : tone} />
            <span class="about">
              <Text of={title} />
              <span class="faint small">
                {verb} <Text of={end_node} />
                {fault && tone !== "error" && ", with a finding"}
              </span>
            </span>
          </label>
        );
      })}
    </div>
  );
}

function Steps({ visits }: Pick<PathReport, "visits">) {
  const [isOpen, setOpen] = useState(false);
  const steps = visits.map(({ node, values }, visit) => (
    <li key={visit}>
      {values === undefined ? (
        <Text of={node} />
      ) : (
        <button
          class="link"
          title="Dry-run it with the values that it had here"
          onClick={() => send({ type: "visit", visit })}
        >
          <Text of={node} />
        </button>
      )}
    </li>
  ));
  const between = steps.length - 2 * END_STEPS;
  if (between > END_STEPS) {
    const toggle = (
      <li key="toggle">
        <button class="small" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Hide" : "Show"} {counted(between, "step")}
        </button>
      </li>
    );
    steps.splice(END_STEPS, isOpen ? 0 : between, toggle);
  }
  return (
    <ol class="steps bar" aria-label="Steps">
      {steps}
    </ol>
  );
}

function PathDetails({ path, findings }: { path: PathReport; findings: readonly WorkflowFinding[] }) {
  const { end, end_node, outcome, at, choices, visits, dead_branches = [] } = path;
  const isItsEnd = ({ kind, node }: WorkflowFinding) =>
    kind === "death" && (node === end_node || dead_branches.some((branch) => branch.node === node));
  return (
    <>
      <Notice tone={ENDS[end][0]} text={outcome} at={at} />
      {dead_branches.map(({ node, error }) => (
        <Notice tone="error" text={`A branch dies at ${node}: ${error}`} />
      ))}
      {findings.map((finding) => !isItsEnd(finding) && <Finding finding={finding} />)}
      <Steps visits={visits} />
      {choices.length > 0 && (
        <ul class="bar" aria-label="What the search chose">
          <li class="faint">With</li>
          {choices.map((choice) => (
            <li>
              <code class="choice">
                <Text of={choice} />
              </code>
            </li>
          ))}
        </ul>
      )}
      <div class="bar">
        <button onClick={() => send({ type: "save-fixtures" })}>Save as fixtures…</button>
        <button onClick={() => send({ type: "save-test" })}>Save as test…</button>
      </div>
    </>
  );
}

function Unreached({ search }: { search: SearchReport }) {
  const { unreached_nodes, unreached_edges, loops_below_cap, stopped } = search;
  const items = [
    ...unreached_nodes.map((item) => ({ name: item.node, why: item.why, at: item })),
    ...unreached_edges.map((item) => ({ name: `${item.from} → ${item.to}`, why: item.why, at: item })),
    ...loops_below_cap.map(({ loop, why }) => ({ name: `the cap of ${loop}`, why, at: undefined })),
  ];
  return (
    <>
      {stopped !== undefined && <Notice tone="info" text={stopped} />}
      {items.length > 0 && (
        <details>
          <summary>Never reached ({items.length})</summary>
          <ul class="stack">
            {items.map(({ name, why, at }) => (
              <li>
                <b>
                  <Text of={name} />
                </b>{" "}
                <Text of={why} /> {at && <PlaceLink at={at} />}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function RunHeader({ run: { report, fixtures, isStale } }: { run: WorkflowRun }) {
  const [tone, verdict] = verdictOf(report);
  const { search } = report;
  return (
    <div class="bar">
      <h2>Dry run</h2>
      <span role="status" class={classes("tag", isStale ? "warning" : tone)}>
        {isStale ? "stale: there has been an edit" : verdict}
      </span>
      {search && !isStale && (
        <span class="faint small">
          {search.nodes.searched}/{search.nodes.total} nodes, {search.edges.searched}/{search.edges.total} edges
        </span>
      )}
      <div class="bar end">
        <PresetChoice presets={report.presets} preset={report.preset} />
        {fixtures === undefined ? (
          <button title="Run again with the nodes' outputs from a file" onClick={() => send({ type: "load-fixtures" })}>
            Fixtures…
          </button>
        ) : (
          <button title="Run again without these fixtures" onClick={() => send({ type: "drop-fixtures" })}>
            {visible(fixtures)} ✕
          </button>
        )}
        <button title="Show the gate strength again" onClick={() => send({ type: "close-run" })}>
          Close
        </button>
      </div>
    </div>
  );
}

export function Run({ run, chosen }: { run: WorkflowRun; chosen: number }) {
  const { report, isStale } = run;
  const path = report.paths[chosen];
  const notes = findingsOf(report).filter((finding) => toneOf(finding) === "info");
  return (
    <aside aria-label="The workflow's dry run">
      <RunHeader run={run} />
      <div class={classes("result", isStale && "stale")}>
        {path && <PathList report={report} chosen={chosen} />}
        <div class="details stack">
          {report.errors?.map((error) => (
            <Notice tone="error" text={`${error.code}: ${error.message}`} at={error} />
          ))}
          {run.story && <Notice tone="warning" text={`How bad work lands: ${run.story}.`} />}
          <Reservations reservations={report.reservations} />
          {path && <PathDetails path={path} findings={faultsOn(report, chosen)} />}
          {report.search && <Unreached search={report.search} />}
          {notes.length > 0 && (
            <details>
              <summary>Notes ({notes.length})</summary>
              <div class="stack">
                {notes.map((finding) => (
                  <Finding finding={finding} />
                ))}
              </div>
            </details>
          )}
          <p class="faint small">{report.caveat}</p>
        </div>
      </div>
    </aside>
  );
}
