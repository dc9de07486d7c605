/** Controls, direction overrides and other characters that show as nothing. LF, tab and the joiner of emoji stay. */
export const HIDDEN = /((?![\n\t\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}])/gu;

/** As JSON would spell it. */
export const spelled = (character: string): string =>
  character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** For a tooltip or a label, where no element can mark what is hidden. */
export const visible = (text: string): string => text.replace(HIDDEN, spelled);

export const cut = (text: string, limit: number): string =>
  text.length <= limit ? text : `${text.slice(0, limit).replace(/\p{Cs}$/u, "")}…`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
