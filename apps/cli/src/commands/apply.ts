import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Plan } from "@pulsekit/admin";
import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { counted, printable } from "@pulsekit/support";
import type { Command } from "commander";
import { planText } from "../admin/plan-text.ts";
import { withAdminToChange } from "../connection/change.ts";
import { clusterName } from "../connection/cluster-name.ts";
import { addChangeFlags, adminUrlOf, type ConnectionFlags } from "../connection/flags.ts";
import { withAdmin } from "../connection/open-admin.ts";
import { UsageError } from "../failure.ts";
import { type FormatFlags, formatOption, printJson } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";

interface ApplyFlags extends ConnectionFlags, FormatFlags {
  readonly dryRun?: boolean;
  readonly printSchema?: boolean;
}

export function registerApply(program: Command): void {
  const command = program
    .command("apply")
    .description("create and update what a YAML or JSON file describes; deletes nothing")
    .argument("[file]", "tenants, namespaces, policies, permissions, topics, schemas and subscriptions")
    .option("--dry-run", "print the plan, and change nothing")
    .option("--print-schema", "print the file's JSON Schema, for an editor")
    .addOption(formatOption());
  addChangeFlags(command).action(async (file: string | undefined, flags: ApplyFlags) => {
    if (flags.printSchema)
      return writeOut(await readFile(createRequire(import.meta.url).resolve("@pulsekit/admin/setup.schema.json")));
    if (file === undefined) throw new UsageError("Name the file to apply, as in: pulsekit apply pulsar.yaml --dry-run");
    return applyFile(file, flags);
  });
}

async function applyFile(file: string, flags: ApplyFlags): Promise<void> {
  const { readSetup } = await import("@pulsekit/admin");
  const document = await readSetup(file);
  const [namespace] = Object.keys(document.setup.namespaces ?? {});
  const { dryRun = false } = flags;

  // Ask for confirmation after the plan is printed, and only if there is something to change.
  async function onPlan(plan: Plan): Promise<void> {
    await (flags.format === "json" ? printJson(plan) : writeOut(planText(plan, file)));
    if (!dryRun && plan.changes > 0 && plan.conflicts === 0)
      return withAdminToChange(flags, { action: `make ${counted(plan.changes, "change")}`, namespace }, async () => {});
    writeNote(printable(`Cluster: ${clusterName(flags.context, adminUrlOf(flags))}`));
    if (plan.conflicts > 0)
      throw new PulsekitError(
        "CONFLICT",
        `apply cannot mend ${counted(plan.conflicts, "conflict")}. Nothing was changed`,
      );
  }
  const { changes } = await withAdmin(flags, (admin) => admin.apply(document, { dryRun, onPlan }), { namespace }).catch(
    (error: unknown) => {
      // Other commands treat a closed pipe as success. Here that would hide that the changes were never made.
      if (!isPulsekitError(error, "OUTPUT_CLOSED")) throw error;
      throw new PulsekitError("OUTPUT_FAILED", "The plan could not be printed. Nothing was changed");
    },
  );
  if (changes === 0) writeNote("Nothing to change");
  else
    writeNote(
      dryRun ? `A dry run: apply would make ${counted(changes, "change")}` : `Made ${counted(changes, "change")}`,
    );
}
