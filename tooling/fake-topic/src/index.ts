export type { FakePartition, Write } from "./partition.ts";
export { FakeStore } from "./store.ts";
export { FakeTopic } from "./topic.ts";
