import type { Grade } from "../../../server/src/features/graph-types";
import type { GraphState } from "../../src/panels/messages";
import { send, start } from "../host";
import { classes, Notice, Text } from "../parts";
import { Canvas } from "./canvas";
import { Strength } from "./strength";
import { Run } from "./run";

const GRADES: Record<Grade, string> = {
  Open: "Nothing stands in the way",
  Instructed: "Only a model's word",
  Checked: "A person decides, or a check runs that bad work can get past",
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
