// Tells the server's log of errors in this page.

const MAX_REPORTS = 3;
/** Tokens, keys, webhook secrets, sign-in links, and codes as the server writes them. */
const SECRETS = /mf[\dk]_\w+|whsec_\S+|#\/sign-in\/\S+|\b\w{4}(?:-\w{4}){2,}\b/g;

let reports = 0;

/** @param {string} text */
function withoutSecrets(text) {
  return text.replace(SECRETS, "[secret]");
}

/** @param {unknown} error */
export async function reportError(error) {
  if (reports >= MAX_REPORTS) return;
  reports++;
  const stack = error instanceof Error ? withoutSecrets(error.stack ?? "").slice(0, 2000) : undefined;
  const message = withoutSecrets(String(error)).slice(0, 500);
  try {
    // The home page does without the library.
    const { anonymous } = await import("./api.js");
    const client = await anonymous();
    await client.reportError({ message, stack }, { retries: 0 });
  } catch {
    // There is nobody left to tell.
  }
}
