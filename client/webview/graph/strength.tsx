import type { GraphState } from "../../src/panels/messages";
import { weakestPathIn, witnessedFindingsOf } from "../../src/panels/witnesses";
import { send } from "../host";
import { Text } from "../parts";
import { visible } from "../text";

function Way({ text, finding }: { text: string; finding?: number }) {
  return (
    <p>
      <Text of={text} />{" "}
      <button class="link" title="Replay it in the dry run" onClick={() => send({ type: "witness", finding })}>
        Show the way through
      </button>
    </p>
  );
}

export function Strength({ graph, writer }: GraphState) {
  const { reason, advice, witness, holds = [] } = weakestPathIn(graph, writer);
  if (reason === undefined) return <p class="strength faint">No work lands here, so there is no gate to grade.</p>;
  const chosen = graph.writers.find(({ name }) => name === writer)?.name ?? "";
  const choose = (name: string) => send({ type: "writer", writer: name || undefined });
  return (
    <div class="strength stack">
      <label class="bar">
        <b>Weakest path</b>
        <select value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">of the workflow</option>
          {graph.writers.map(({ name, grade }) => (
            <option key={name} value={name}>
              from {visible(name)} ({grade})
            </option>
          ))}
        </select>
      </label>
      <p>
        <Text of={[reason, ...holds.slice(1)].join(" ")} />{" "}
        <span class="faint">
          <Text of={advice ?? ""} />
        </span>
      </p>
      {witness && <Way text={`How bad work lands: ${witness.story}.`} />}
      {witnessedFindingsOf(graph).map(({ code, message }, finding) => (
        <Way text={`${code}: ${message}`} finding={finding} />
      ))}
    </div>
  );
}
