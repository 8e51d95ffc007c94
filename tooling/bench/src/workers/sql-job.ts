/** Work on a topic whose message `n` has the key `n % keys`. */
export interface SqlJob {
  readonly url: string;
  readonly topic: string;
  readonly messages: number;
  readonly keys: number;
  /** "count" needs only the keys. "query" reads every column of each key's latest message. */
  readonly work: "fill" | "count" | "query";
}

export function expectAnswer(found: unknown, expected: unknown): void {
  const [foundText, expectedText] = [JSON.stringify(found), JSON.stringify(expected)];
  if (foundText !== expectedText) throw new Error(`The answer is ${foundText}, and should be ${expectedText}`);
}
