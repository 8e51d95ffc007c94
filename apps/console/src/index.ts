export { createConsole, type MountedConsole } from "./create-console.ts";
export type { Access, ConsoleOptions, MountOptions, ServicesOptions, StartOptions } from "./options.ts";
export { type RunningConsole, startConsole } from "./start-console.ts";
