export type { FakePartition, Write } from "./partition.ts";
export { FakeTopic } from "./topic.ts";
