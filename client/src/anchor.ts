/** The anchor that the Markdown preview gives to the first heading with this word in it. */
export function anchorOf(markdown: string, word: string): string | undefined {
  const prose = markdown.replace(/^(`{3,})[^]*?^\1/gm, "");
  const headings = [...prose.matchAll(/^#+ +(.*\S)/gm)].map(([, heading = ""]) => heading);
  return headings
    .find((heading) => heading.split(/[^\w/-]+/).includes(word))
    ?.toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");
}
