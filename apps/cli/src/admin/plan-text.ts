import type { Plan, PlanStep } from "@pulsekit/admin";
import { printable } from "@pulsekit/support";

/** Formats a plan with one line for each step. A conflict names the line of the file that has to change. */
export function planText({ steps }: Plan, file: string): string {
  const width = steps.reduce((most, { action }) => Math.max(most, action.length), 0);
  const lineOf = ({ action, description, line }: PlanStep): string =>
    `${action.padEnd(width)}  ${description}${action === "conflict" ? ` at ${file}:${line}` : ""}`;
  return steps.map((step) => `${printable(lineOf(step))}\n`).join("");
}
