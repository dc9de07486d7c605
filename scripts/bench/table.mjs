const amount = (value, unit) => `${value < 100 ? value.toFixed(1) : Math.round(value)} ${unit}`;

/** A figure of ours, against another that it may be at most `limit` times. */
export function row(measure, ours, [against, theirs], limit, unit = "ms") {
  const ratio = ours / theirs;
  const asRatio = (value, digits) =>
    limit < 0.5 && value < 1 ? `1/${Number((1 / value).toFixed(1))}` : String(Number(value.toFixed(digits)));
  const verdict = ratio <= limit ? "met" : "**missed**";
  return [
    measure,
    amount(ours, unit),
    `${amount(theirs, unit)}, ${against}`,
    asRatio(ratio, 2),
    asRatio(limit, 2),
    verdict,
  ];
}

export function tableOf(rows) {
  const head = ["Measure", "Botwright", "Against", "Ratio", "At most", "Target"];
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
