import type { ComponentChildren } from "preact";
import type { Note, Place } from "../../server/src/dry-run/report";
import { send } from "./host";
import { HIDDEN, spelled, visible } from "./text";

// The small parts that both pages use.

/** A user's text, with what would be hidden spelled out. */
export function Text({ of }: { of: string }) {
  const pieces = of.split(HIDDEN);
  return <>{pieces.map((piece, index) => (index % 2 ? <span class="control">{spelled(piece)}</span> : piece))}</>;
}

export const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(" ");

/** Makes a button of an element that must wrap like text, or is part of a drawing. */
export const pressable = (press: () => void) =>
  ({
    role: "button",
    tabindex: 0,
    onClick: press,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    },
  }) as const;

export const reveal = (place: Place): void => send({ type: "reveal", place });

/** A click that ends the selecting of some text goes nowhere. */
export const goesTo = (place: Place) => pressable(() => getSelection()?.type !== "Range" && reveal(place));

export function fileNameOf({ path }: Place): string {
  const name = path.slice(path.search(/[^/:]*$/));
  try {
    return visible(decodeURIComponent(name));
  } catch {
    return visible(name);
  }
}

export function PlaceLink({ at, children }: { at: Place; children?: ComponentChildren }) {
  const { line } = at.range.start;
  return (
    <button class="link" title={`Go to ${fileNameOf(at)}:${line}`} onClick={() => reveal(at)}>
      {children ?? `line ${line}`}
    </button>
  );
}

export type Tone = Note["severity"] | "good";

const MARKS: Record<Tone, string> = { error: "✕", warning: "!", info: "i", good: "✓" };

export const Mark = ({ tone }: { tone: Tone }) => (
  <span class={`mark ${tone}`} role="img" aria-label={tone}>
    {MARKS[tone]}
  </span>
);

export function Notice({ tone, text, at }: { tone: Tone; text: string; at?: Place }) {
  return (
    <div class={`notice ${tone}`}>
      <Mark tone={tone} />
      <p>
        <Text of={text} /> {at && <PlaceLink at={at} />}
      </p>
    </div>
  );
}

export function PresetChoice({ presets, preset = "" }: { presets: readonly string[]; preset?: string }) {
  if (presets.length === 0) return null;
  const choose = (name: string) => send({ type: "preset", preset: name || undefined });
  return (
    <select aria-label="Preset" value={preset} onChange={(event) => choose(event.currentTarget.value)}>
      <option value="">No preset</option>
      {presets.map((name) => (
        <option key={name} value={name}>
          {visible(name)}
        </option>
      ))}
    </select>
  );
}
