import type { Grade } from "../../../server/src/features/graph-types";
import type { GraphState } from "../../src/panels/messages";
import { send, start } from "../host";
import { classes, Notice, Text } from "../parts";
import { visible } from "../text";
import { Canvas } from "./canvas";
import { weakestPathOf } from "./emphasis";
import { Run } from "./run";

const GRADES: Record<Grade, string> = {
  Open: "Nothing stands in the way",
  Instructed: "Only a model's word",
  Checked: "Code measures or a person looks, but someone still has to act",
  Enforced: "Code blocks bad work",
};

function Header({ graph, run }: GraphState) {
  return (
    <header class="bar">
      <h1>
        <Text of={graph.workflow} />
      </h1>
      {graph.grade && (
        <span class={`tag ${graph.grade}`} title={GRADES[graph.grade]}>
          Gate: {graph.grade}
          {!graph.complete && "?"}
        </span>
      )}
      <button class={classes("end", (!run || run.isStale) && "primary")} onClick={() => send({ type: "run" })}>
        {run ? "Run again" : "Dry-run the workflow"}
      </button>
    </header>
  );
}

function Strength(state: GraphState) {
  const { writers } = state.graph;
  const { reason, advice } = weakestPathOf(state);
  if (writers.length === 0)
    return <p class="strength faint">No agent here changes files, so there is no gate to grade.</p>;
  const chosen = writers.find(({ name }) => name === state.writer)?.name ?? "";
  const choose = (name: string) => send({ type: "writer", writer: name || undefined });
  return (
    <div class="strength stack">
      <label class="bar">
        <b>Weakest path</b>
        <select value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">of the workflow</option>
          {writers.map(({ name, grade }) => (
            <option key={name} value={name}>
              from {visible(name)} ({grade})
            </option>
          ))}
        </select>
      </label>
      <p>
        <Text of={reason ?? ""} />{" "}
        <span class="faint">
          <Text of={advice ?? ""} />
        </span>
      </p>
    </div>
  );
}

function Key({ style, label, meaning }: { style: string; label: string; meaning?: string }) {
  return (
    <li class="bar" title={meaning}>
      <svg width="26" height="12" class={`edge ${style}`} aria-hidden="true">
        <path class="halo" d="M5 6H21" />
        <path class="stroke" d="M0 6H26" />
      </svg>
      {label}
    </li>
  );
}

function Legend({ run }: GraphState) {
  return (
    <ul class="legend bar small" aria-label="Legend">
      {Object.entries(GRADES).map(([grade, meaning]) => (
        <Key style={grade} label={grade} meaning={meaning} />
      ))}
      {run?.report.paths.length !== 0 && <Key style="Open picked" label={run ? "This path" : "Weakest path"} />}
    </ul>
  );
}

function GraphPage(state: GraphState) {
  const { uri, graph, run, path = 0, error } = state;
  return (
    <div class={classes("page", run && "has-run")} key={uri}>
      <Header {...state} />
      <main>
        <Canvas state={state} />
        <div class="alert" role="status">
          {error !== undefined && <Notice tone="error" text={`${error} This is the last graph that could be drawn.`} />}
          {error === undefined && !graph.complete && (
            <Notice tone="warning" text="Part of the bot is half typed or missing, so the grades may be wrong." />
          )}
        </div>
        <Legend {...state} />
      </main>
      {run ? <Run run={run} chosen={path} /> : <Strength {...state} />}
    </div>
  );
}

start(GraphPage);
