import { takeCoverage } from "node:v8";
import { afterAll } from "vitest";

// Node writes its counts when a process exits, but vitest kills its workers.
afterAll(() => takeCoverage());
