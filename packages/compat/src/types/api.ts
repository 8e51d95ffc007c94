// This folder declares the public API, and the classes elsewhere implement it. It stands alone so that it compiles
// wherever pulsar-client's types do: it names no other package, no class has private members, which would rule out a
// mock, and imports end in ".js", as TypeScript 4.9 requires.
export * from "./authentication.js";
export * from "./client.js";
export * from "./consumer.js";
export * from "./encryption.js";
export * from "./log.js";
export * from "./message.js";
export * from "./producer.js";
export * from "./reader.js";
export * from "./schema.js";
