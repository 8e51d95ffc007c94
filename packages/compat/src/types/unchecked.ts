/** For a value that pulsar-client's types leave open, or where they are narrower than what its code accepts. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Unchecked = any;
