// Finding a sign-in code in whatever a player has typed or pasted.

const GROUP = "[0-9a-z]{4}";
/** Any dash, and the signs that keyboards give in place of one. Mail may have broken the line at it. */
const DASH = String.raw`\s*[\p{Dash}\u30FC\u2500\u2501]\s*`;
const GROUPED = new RegExp(`${GROUP}(?:${DASH}${GROUP})+`, "giu");
const RECOVERY_GROUPS = 7;
const LINK_GROUPS = 3;
const CODE_LENGTHS = [RECOVERY_GROUPS * 4, LINK_GROUPS * 4];

/**
 * @param {string} pasted A code, a sign-in link, or a text that has one in it, such as the recovery file.
 * @returns {string} With no code to be found, the text as it is. The server judges it either way.
 */
export function codeIn(pasted) {
  const afterLink = pasted.normalize("NFKC").split("#/sign-in/").at(-1) ?? "";
  const withoutNext = afterLink.replace(/\?next=\S*/, "");
  const text = unescaped(withoutNext).normalize("NFKC");
  const symbols = text.match(/[0-9a-z]/gi) ?? [];
  if (CODE_LENGTHS.includes(symbols.length)) return text;
  const runs = (text.match(GROUPED) ?? []).map((run) => run.match(new RegExp(GROUP, "gi")) ?? []);
  // In the file a name comes first, and can look like the start of the code.
  const recovery = runs.findLast((groups) => groups.length >= RECOVERY_GROUPS)?.slice(-RECOVERY_GROUPS);
  const link = runs.find((groups) => groups.length === LINK_GROUPS);
  return (recovery ?? link)?.join("-") ?? text;
}

/**
 * A browser escapes the spaces in a link, and whatever is not ASCII.
 * @param {string} text
 */
function unescaped(text) {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}
