/** The headings of iterion's pitfalls page that more than one rule falls under. */
export const HEADINGS = {
  scanner: "In the scanner / verdict",
  practicalRules: "Practical rules to internalize",
  convergence: "Improvement loops must converge to an asymptote",
  stub: "A stub that accepts anything certifies nothing",
  emptyInput: "The empty-input façade",
  rawForm: "Never pass LLM-generated values into a command via the raw `{{!ref}}` form",
  output: "Diagnostics",
} as const;
