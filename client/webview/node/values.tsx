import { useEffect, useRef, useState } from "preact/hooks";
import type { ValueReport } from "../../../server/src/dry-run/report";
import type { NodeState } from "../../src/panels/messages";
import { send } from "../host";
import { PresetChoice, Text } from "../parts";
import { visible } from "../text";
import { ORIGINS } from "./code";
import { type FieldText, fieldTextOf, jsonOf } from "./value-forms";

const MOST_ROWS = 6;

const give = ({ keys }: ValueReport, json: string) => send({ type: "edit", edit: { keys, json } });

function Choice({ value, choices }: { value: ValueReport; choices: readonly (string | boolean)[] }) {
  const current = value.value === undefined ? "" : JSON.stringify(value.value);
  const options = choices.map((choice) => [JSON.stringify(choice), String(choice)] as const);
  return (
    <select
      aria-label={visible(value.name)}
      value={current}
      onChange={(event) => give(value, event.currentTarget.value)}
    >
      {!options.some(([json]) => json === current) && (
        <option value={current} disabled>
          {visible(current)}
        </option>
      )}
      {options.map(([json, label]) => (
        <option key={json} value={json}>
          {visible(label)}
        </option>
      ))}
    </select>
  );
}

function Field({ value }: { value: ValueReport }) {
  const field = useRef<HTMLTextAreaElement>(null);
  // What is being typed wins over the report, which lags behind it and may spell the value differently.
  const [draft, setDraft] = useState<FieldText>();
  useEffect(() => {
    if (!document.hasFocus() || document.activeElement !== field.current) setDraft(undefined);
  }, [value]);
  const shown = draft ?? fieldTextOf(value);
  const isInvalid = draft !== undefined && jsonOf(draft) === undefined;

  function type(text: string) {
    const typed = { text, form: shown.form };
    setDraft(typed);
    const json = jsonOf(typed);
    if (json !== undefined) give(value, json);
  }
  return (
    <div>
      <textarea
        ref={field}
        aria-label={visible(value.name)}
        aria-invalid={isInvalid}
        rows={Math.min(shown.text.split("\n").length, MOST_ROWS)}
        spellcheck={false}
        placeholder={value.value === undefined && !draft ? "no value" : "empty"}
        value={shown.text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      {isInvalid && <p class="small faint">Not used yet: write it as JSON.</p>}
    </div>
  );
}

function Row({ value, isEdited }: { value: ValueReport; isEdited: boolean }) {
  const { name, keys, type, via } = value;
  const origin = value.from === "missing" && keys[0] === "env" ? "unset" : value.from;
  const choices = type === "bool" ? [true, false] : type === "string" ? value.choices : undefined;
  return (
    <li>
      <div>
        <code>
          <Text of={name} />
        </code>{" "}
        {type !== "string" && <span class="faint small">{type}</span>}
      </div>
      {choices ? <Choice value={value} choices={choices} /> : <Field value={value} />}
      <div class="bar small">
        <span class={`hole ${origin}`} title={visible(via ?? ORIGINS[origin])}>
          {origin}
        </span>
        {isEdited && (
          <button
            class="link"
            title="Undo this edit"
            aria-label={`Reset ${visible(name)}`}
            onClick={() => send({ type: "reset", keys })}
          >
            ↺
          </button>
        )}
      </div>
    </li>
  );
}

/** The node's own input comes first, and the environment last. */
const rankOf = ({ keys: [section] }: ValueReport) =>
  section === "input" ? 0 : section === "vars" ? 1 : section === "env" ? 3 : 2;

export function Values({ report, preset, base, isStep, edited }: NodeState) {
  const values = report.values.toSorted((a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name));
  return (
    <section class="values stack">
      <div class="bar">
        <h2>
          Values {values.length > MOST_ROWS && <span class="tag">{values.length}</span>}{" "}
          {base !== undefined && <span class="faint">from {visible(base)}</span>}
        </h2>
        <div class="bar end">
          <PresetChoice presets={report.presets} preset={preset} />
          {isStep && (
            <button
              title="Go back to the values that you had before this step"
              onClick={() => send({ type: "leave-step" })}
            >
              My values
            </button>
          )}
          {!isStep && (edited.length > 0 || base !== undefined || preset !== undefined) && (
            <button title="Go back to the bot's own values. No file is changed" onClick={() => send({ type: "clear" })}>
              Clear
            </button>
          )}
          <button title="Load values from a YAML file" onClick={() => send({ type: "load" })}>
            Load…
          </button>
          <button title="Save the values to a YAML file beside the bot" onClick={() => send({ type: "save" })}>
            Save…
          </button>
        </div>
      </div>
      {values.length === 0 && <p class="faint">This node reads no value.</p>}
      <ul>
        {values.map((value) => (
          <Row key={JSON.stringify(value.keys)} value={value} isEdited={edited.includes(value.name)} />
        ))}
      </ul>
    </section>
  );
}
