/** A script or style sheet with all that it imports, as text. See scripts/bundled.ts. */
declare module '*?bundled' {
  const text: string;
  export default text;
}
