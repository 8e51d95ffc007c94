import type { DemoStep } from "./step.ts";
import { deadLetterStep } from "./steps/dead-letter.ts";
import { fileStep } from "./steps/file.ts";

/** In order: a step may use the topics of those before it. */
export const STEPS: readonly DemoStep[] = [fileStep, deadLetterStep];
