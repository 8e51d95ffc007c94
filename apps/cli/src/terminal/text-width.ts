import stringWidth from "string-width";

const PLAIN = /^[ -~]*$/;
/**
 * Limits how much text is measured. A letter can have any number of combining marks, but real text never needs this
 * many code units for one terminal column.
 */
const MAX_UNITS_PER_PLACE = 16;

/** How many terminal columns printable text takes. */
export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}

/** Cuts printable text to at most `width` columns, with an ellipsis at the end if it was cut. No character is split. */
export function cutToWidth(text: string, width: number): string {
  const start = text.slice(0, (width + 1) * MAX_UNITS_PER_PLACE);
  if (start === text && widthOf(text) <= width) return text;
  if (PLAIN.test(start)) return `${text.slice(0, Math.max(0, width - 1))}…`;
  let kept = "";
  let left = width - 1;
  for (const { segment } of new Intl.Segmenter().segment(start)) {
    left -= widthOf(segment);
    if (left < 0) break;
    kept += segment;
  }
  return `${kept}…`;
}
