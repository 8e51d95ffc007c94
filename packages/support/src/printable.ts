// Controls, line separators and the marks that reorder text: all can change what a terminal shows.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const UNSAFE_IN_JSON = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const SHORT_FORMS: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escapeCharacter(character: string): string {
  return SHORT_FORMS[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Escapes control characters, so that a terminal shows the text as one line and runs no escape sequence in it. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

/** `printable`, but line ends stay. */
export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** JSON text with the same meaning, in which the controls that JSON allows in a string are escaped too. */
export function printableJson(json: string): string {
  return json.replace(UNSAFE_IN_JSON, escapeCharacter);
}
