import { refuseUnknownOptions } from "@pulsekit/support";
import { jsonField } from "@pulsekit/support/net";
import { AdminError } from "../error.ts";
import { invalidOption } from "../options.ts";
import type { Rest } from "../rest.ts";
import { entriesOf, requireSetup, type Source } from "./check.ts";
import { listMistakes } from "./mistakes.ts";
import type { ApplyOptions, Plan, PlanStep } from "./plan.ts";
import { planNamespace } from "./plan-namespace.ts";
import { findTenant, planTenant } from "./plan-tenant.ts";
import type { Calls, Planning, Step } from "./planning.ts";
import type { Setup, SetupDocument } from "./setup.ts";

const OPTIONS = { dryRun: true, onPlan: true, onChange: true, signal: true };

export async function apply(
  admin: Calls,
  rest: Rest,
  given: Setup | SetupDocument,
  options: ApplyOptions = {},
): Promise<Plan> {
  // A misspelt dryRun must not make the changes.
  if (typeof options !== "object" || options === null)
    throw invalidOption("apply takes its options as an object, as in { dryRun: true }");
  refuseUnknownOptions(options, OPTIONS, (name, advice) => invalidOption(`apply has no option "${name}". ${advice}`));
  const { dryRun = false, onPlan, onChange, signal } = options;
  if (typeof dryRun !== "boolean") throw invalidOption("dryRun must be true or false");
  if (typeof given === "string")
    throw invalidOption("apply takes a set-up, not text. Pass it the result of readSetup(path) or parseSetup(text)");
  const document = typeof jsonField(given, "lineOf") === "function" ? (given as SetupDocument) : undefined;
  const setup = requireSetup(document ? document.setup : given, document);

  // Anything that answers 404 is planned as new, so first check that the server is a broker at all.
  await rest.send("GET", "/brokers/version", { action: "reach the broker", signal });
  const planning: Planning = { admin, rest, wait: { signal }, repeated: [] };
  const planned = await planSetup(planning, setup);
  const work = planned.map((step) => ({ run: step.run, step: toPlanStep(step, document) }));
  const steps = work.map(({ step }) => step);
  const conflicts = steps.filter(({ action }) => action === "conflict");
  const plan = { steps, changes: work.filter(({ run }) => run).length, conflicts: conflicts.length };
  await onPlan?.(plan);
  if (dryRun) return plan;
  if (conflicts.length > 0) {
    const list = listMistakes(
      document?.name,
      conflicts.map(({ line, description }) => ({ line, message: description })),
    );
    throw new AdminError(
      "CONFLICT",
      `Nothing was changed, because the cluster differs in what apply cannot mend:\n${list}`,
    );
  }
  // These requests keep segments from being deleted. They run first, because a new retention or auto-scale policy may
  // let Pulsar delete those segments.
  for (const run of planning.repeated) await run();
  let made = 0;
  for (const { run, step } of work) {
    if (!run) continue;
    await run().catch((error: unknown) => {
      if (!(error instanceof AdminError)) throw error;
      const message = `${error.message}. ${made} of ${plan.changes} changes were made before it, and the next apply goes on from there`;
      const { code, status, retriable } = error;
      throw new AdminError(code, listMistakes(document?.name, [{ line: step.line, message }]), {
        status,
        retriable,
        cause: error,
      });
    });
    made++;
    onChange?.(step);
  }
  return plan;
}

async function planSetup(planning: Planning, setup: Setup): Promise<Step[]> {
  const plans: Step[][] = [];
  const tenants = new Map<string, "exists" | "planned">();
  for (const [name, settings] of entriesOf(setup.tenants)) {
    const found = await findTenant(planning, name);
    tenants.set(name, found === "missing" || found === "uncreatable" ? "planned" : "exists");
    plans.push(await planTenant(planning, name, settings ?? {}, found));
  }
  for (const [name, namespace] of entriesOf(setup.namespaces))
    plans.push(await planNamespace(planning, name, namespace ?? {}, tenants));
  return plans.flat();
}

function toPlanStep({ path, run: _, ...step }: Step, source: Source): PlanStep {
  const { resource, target, name, from, to, note } = step;
  const subject =
    name === undefined ? `${resource} ${target}` : `${resource === "tenant" ? "" : `${resource} `}${name} of ${target}`;
  const values = [from, to].flatMap((value) => (value === undefined ? [] : shown(value))).join(" -> ");
  const description = `${subject}${values && `: ${values}`}${note ? ` (${note})` : ""}`;
  return { ...step, line: source?.lineOf(path), description };
}

/** In YAML's flow style, as the set-up would have it. */
function shown(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const members = entriesOf(value as Record<string, unknown>).map(([name, member]) => `${name}: ${shown(member)}`);
  return `{ ${members.join(", ")} }`;
}
