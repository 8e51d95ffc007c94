/** What stands in the place of a secret. */
export const HIDDEN = "[hidden]";

const SECRET_WORDS =
  "password|passwd|passphrase|secret|token|authorization|cookie|credentials?|(?:api|private|access|secret)[-_]?key";
const SECRET_NAME = new RegExp(`(?:${SECRET_WORDS}|(?:^|[-_.])pass)$`, "i");
/** In each pattern, the first group is kept and the rest of the match is the secret. */
const SECRETS_IN_TEXT = [
  /(:\/\/[^\s:/@]*:)[^\s/]+(?=@)/g,
  /\b(Bearer |Basic (?=[a-z]*[\d+/=]|.[a-z]*[A-Z]))[\w.~+/=-]{8,}/g,
  new RegExp(`((?:${SECRET_WORDS})=)[^\\s&,;"]+`, "gi"),
  new RegExp(`((?:${SECRET_WORDS})": ?")(?:[^"\\\\]|\\\\.)+`, "gi"),
];

/** Whether a field's name ends in a word such as "password". */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** The text without a URL's password, a bearer token, or a secret's value in a query or in JSON. */
export function hideSecrets(text: string): string {
  return SECRETS_IN_TEXT.reduce((cleaned, pattern) => cleaned.replace(pattern, `$1${HIDDEN}`), text);
}

/** A URL as it may be shown: without a user, a password or a query. */
export function shownUrl(url: string | undefined = ""): string {
  return url.replace(/^([^/]*\/\/)?.*@/s, "$1").replace(/[?#].*/s, "");
}
