import type { DemoStep } from "./step.ts";
import { deadLetterStep } from "./steps/dead-letter.ts";
import { fileStep } from "./steps/file.ts";
import { liveViewStep } from "./steps/live-view.ts";
import { queryStep } from "./steps/query.ts";
import { requestStep } from "./steps/request.ts";

/** In order: a step may use the topics of those before it. */
export const STEPS: readonly DemoStep[] = [fileStep, liveViewStep, queryStep, deadLetterStep, requestStep];
