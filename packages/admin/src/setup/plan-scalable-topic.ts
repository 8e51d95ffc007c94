import { isDeepStrictEqual } from "node:util";
import { entriesOf } from "./check.ts";
import { planPermissions } from "./plan-permissions.ts";
import { planSchema } from "./plan-schema.ts";
import { planSubscriptions } from "./plan-topic.ts";
import { type Owner, type Planning, type Step, unless } from "./planning.ts";
import type { ScalableTopicSetup } from "./setup.ts";

/** `circumstances` is passed on to `planSchema`. */
export async function planScalableTopic(
  planning: Planning,
  topic: Owner,
  setup: ScalableTopicSetup,
  circumstances: Parameters<typeof planSchema>[3],
): Promise<Step[]> {
  const { admin, wait } = planning;
  const { target, path, exists } = topic;
  const { segments } = setup;
  const run = async (): Promise<void> => {
    // Another apply may create the topic first, which is fine. A classic topic with that name fails with the same code
    // but must stop this apply, so check whether the scalable topic exists.
    await admin.scalableTopics.create(target, { segments, ...wait }).catch(async (error: unknown) => {
      if (!(await unless("NOT_FOUND", admin.scalableTopics.inspect(target, wait)))) throw error;
    });
  };
  const to = segments === undefined ? undefined : { segments };
  return [
    ...(exists ? [] : [{ action: "create", resource: "topic", target, path, to, run } as const]),
    ...(await planAutoScale(planning, topic, setup.autoScale)),
    ...(await planSubscriptions(planning, topic, setup.subscriptions)),
    ...(setup.schema ? await planSchema(planning, topic, setup.schema, circumstances) : []),
    ...(await planPermissions(planning, topic, setup.permissions)),
  ];
}

async function planAutoScale(
  { admin: { scalableTopics }, wait }: Planning,
  { target, path, exists }: Owner,
  wanted: ScalableTopicSetup["autoScale"],
): Promise<Step[]> {
  if (wanted === undefined) return [];
  const to = Object.fromEntries(entriesOf({ ...wanted }));
  const from = exists ? await scalableTopics.getAutoScalePolicy(target, wait) : undefined;
  if (isDeepStrictEqual(from ?? {}, to)) return [];
  const step = { resource: "policy", target, name: "autoScale", path: [...path, "autoScale"], from, to } as const;
  return [
    { ...step, action: from ? "update" : "create", run: () => scalableTopics.setAutoScalePolicy(target, to, wait) },
  ];
}
