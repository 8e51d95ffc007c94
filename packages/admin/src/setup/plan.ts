import type { WaitOptions } from "@pulsekit/contracts";

/** One difference between a set-up and a cluster. It is plain JSON. */
export interface PlanStep {
  /**
   * "create" and "update" are changes. "conflict" is a difference that `apply` cannot fix, and it prevents all changes.
   * The other two are only reported: "keep" is something that the cluster has beyond the set-up, and "unchecked" is
   * something that this role may not read.
   */
  readonly action: "create" | "update" | "conflict" | "keep" | "unchecked";
  readonly resource: "tenant" | "namespace" | "topic" | "policy" | "permission" | "schema" | "subscription";
  /** The tenant, the namespace, or the topic as `tenant/namespace/topic`. A scalable topic has its `topic://` name. */
  readonly target: string;
  /** The name of the policy, role or subscription. */
  readonly name?: string | undefined;
  /** What the cluster has, if anything. */
  readonly from?: unknown;
  /** What the cluster should have. */
  readonly to?: unknown;
  /** Why the step is not a change, or what to know before the change is made. */
  readonly note?: string | undefined;
  /** The line in the set-up, if that was read from text. */
  readonly line?: number | undefined;
  /** The step as one line of text for people. It leaves out `action` and `line`. */
  readonly description: string;
}

/** What `apply` has done, or on a dry run would do. */
export interface Plan {
  /** The steps, in the order in which changes are made. Anything that already matches the set-up has no step. */
  readonly steps: readonly PlanStep[];
  /** How many steps are "create" or "update". */
  readonly changes: number;
  /** How many steps are "conflict". */
  readonly conflicts: number;
}

/** Options of `apply`. */
export interface ApplyOptions extends WaitOptions {
  /** Only reads, and gives the plan. Default false. */
  readonly dryRun?: boolean | undefined;
  /** Called and awaited before the first change. If it throws, nothing is changed. */
  readonly onPlan?: ((plan: Plan) => unknown) | undefined;
  /** Called after each change has been made. */
  readonly onChange?: ((step: PlanStep) => void) | undefined;
}
