import type { Interface, Key } from "node:readline";

/**
 * While text is pasted, readline turns completion off, and in Node 20.20 it then adds the text to the end of the line,
 * wherever the cursor is. This turns completion back on for each pasted character that belongs inside the line.
 */
export function pasteAtCursor(
  terminal: Interface & { isCompletionEnabled?: boolean },
  input: NodeJS.ReadableStream,
): void {
  let wasPasting = false;
  input.prependListener("keypress", (_: unknown, key: Key) => {
    wasPasting = terminal.isCompletionEnabled === false && terminal.cursor < terminal.line.length;
    if (!wasPasting) return;
    terminal.isCompletionEnabled = true;
    // Readline inserts a key that has no name as it is, so a pasted tab does not start a completion.
    if (key.name === "tab") key.name = undefined;
  });
  input.on("keypress", () => {
    if (wasPasting) terminal.isCompletionEnabled = false;
  });
}
