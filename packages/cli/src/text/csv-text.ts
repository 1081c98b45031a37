// A spreadsheet runs a cell that starts with = + - or @, also after white space or in their wide forms, and turns one
// of digits into a number or a date. It takes a leading apostrophe to mean text. That also keeps our own reader from
// trimming a cell, or taking its # for a comment's.
const NEEDS_MARK = /^'*(?:[\s=+\-@＝＋－＠#]|[\d.][\d.,:/e+%-]*$)|\s$/i;

/** A user's text as a cell of a CSV file, which a spreadsheet shows as text. */
export function toCsvText(text: string): string {
  const marked = NEEDS_MARK.test(text) ? `'${text}` : text;
  return /^[\w.-]+$/.test(marked) ? marked : `"${marked.replaceAll('"', '""')}"`;
}

/** The text in a parsed cell that `toCsvText` has marked, or `undefined` for any other cell. */
export function markedText(cell: string): string | undefined {
  return cell.startsWith("'") && NEEDS_MARK.test(cell.slice(1)) ? cell.slice(1) : undefined;
}
