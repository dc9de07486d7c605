import { hoverAt } from "../../features/hover/hover";
import type { Feature } from "../feature";

export const languageHover: Feature = () => ({
  hover(view, path, offset) {
    const hover = hoverAt(view.snapshot, path, offset);
    return hover ? [hover] : [];
  },
});
