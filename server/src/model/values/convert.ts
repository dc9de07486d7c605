import { trimSpace } from "../../syntax/strings/template";
import { parseJson } from "./json-data";
import { fitsInteger, isList, isNumber, type Value, wholeNumber } from "./value";

const BOOLS = new Map(Object.entries({ true: true, 1: true, yes: true, false: false, 0: false, no: false, "": false }));

/** Reads a var's text as its declared type. Undefined if the text is not of that type. */
export function convertText(text: string, type: string): Value | undefined {
  const trimmed = trimSpace(text);
  switch (type) {
    case "int":
      return /^[+-]?0*\d{1,19}$/.test(trimmed) && fitsInteger(BigInt(trimmed)) ? BigInt(trimmed) : undefined;
    case "float":
      return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(trimmed) && Number.isFinite(Number(trimmed))
        ? Number(trimmed)
        : undefined;
    case "bool":
      return BOOLS.get(trimmed.toLowerCase());
    case "string[]":
      if (trimmed === "") return [];
      return (trimmed.startsWith("[") ? parseJson(trimmed) : undefined) ?? trimmed.split(",").map(trimSpace);
    case "json": {
      const document = parseJson(text);
      return document === undefined ? text : document;
    }
    default:
      return text;
  }
}

/** A computed value as its schema field keeps it: null passes, and numbers change kind. Undefined if it does not fit. */
export function conform(value: Value, type: string): Value | undefined {
  if (value === null) return null;
  switch (type) {
    case "int":
      return wholeNumber(value);
    case "float":
      return isNumber(value) ? Number(value) : undefined;
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "string":
      return typeof value === "string" ? value : undefined;
    case "string[]":
      return isList(value) && value.every((item) => typeof item === "string") ? value : undefined;
    default:
      return value;
  }
}
