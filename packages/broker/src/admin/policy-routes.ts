import { appliedPolicy, type BacklogQuota, type Policies, type Retention } from "../topics/policies.ts";
import { quotasOf } from "./policy-document.ts";
import { type Level, type LevelOf, namespaceLevel, topicLevel } from "./policy-level.ts";
import { POLICY_ROWS, type PolicyRoute, type PolicyRow, QUOTA_TYPES } from "./policy-table.ts";
import { quotaOf } from "./policy-values.ts";
import { type Action, type AdminRequest, flag, HttpError, NAMESPACE, type Routes, TOPIC, topicOf } from "./route.ts";

const LEVELS = [
  { kind: "namespace", base: NAMESPACE, levelOf: namespaceLevel },
  { kind: "topic", base: TOPIC, levelOf: topicLevel },
] as const;

function valueIn({ body, query }: AdminRequest, { inQuery, path }: PolicyRoute): unknown {
  if (!inQuery) return body;
  const text = query.get(path);
  return text !== null && /^-?\d+$/.test(text) ? Number(text) : text;
}

function actions(name: keyof Policies, { parse }: PolicyRow, route: PolicyRoute, levelOf: LevelOf): Routes[string] {
  const get: Action = (request) => {
    const { kind, own, above } = levelOf(request);
    const isApplied = flag(request, "applied") && kind === "topic" && !route.ownOnly;
    const value = isApplied ? appliedPolicy(name, own, above, request.state.catalog.defaults) : own[name];
    if (value === undefined && route.emptyStatus === 404) throw new HttpError(404, `${route.path} is not set`);
    return JSON.stringify(value ?? route.unset) ?? (route.emptyStatus ? undefined : "");
  };
  const set: Action = (request) => {
    const level = levelOf(request);
    const members: Policies = { [name]: parse(valueIn(request, route), route.path) };
    checkAgainstOthers(request, level, members);
    level.change(members);
    return route.setStatus && "";
  };
  const remove: Action = (request) => levelOf(request).change({ [name]: undefined });
  return { GET: get, [route.method ?? "POST"]: set, ...(!route.permanent && { DELETE: remove }) };
}

/** Refuses a change that is valid by itself, but does not fit the other policies or the broker's settings. */
function checkAgainstOthers({ state }: AdminRequest, { kind, own, above }: Level, members: Policies): void {
  const { maxMessageSize } = state.settings;
  if ((members.maxMessageSize ?? 0) > maxMessageSize)
    throw new HttpError(412, `A topic's maxMessageSize may be at most the broker's, which is ${maxMessageSize}`);
  const retention = members.retention ?? own.retention ?? above.retention;
  // On a namespace, Pulsar compares only the size quota with the retention.
  for (const name of kind === "topic" ? Object.values(QUOTA_TYPES) : (["sizeQuota"] as const)) {
    const quota = members.retention ? (own[name] ?? above[name]) : members[name];
    if (quota && retention && outgrows(quota, retention))
      throw new HttpError(412, `The retention must exceed the backlog quota of the ${kind}, in size and in time`);
  }
}

function outgrows({ limitSize, limitTime }: BacklogQuota, retention: Retention): boolean {
  const [bytes, seconds] = [retention.retentionSizeInMB * 2 ** 20, retention.retentionTimeInMinutes * 60];
  return (bytes > 0 && limitSize >= bytes) || (seconds > 0 && limitTime >= seconds);
}

function quotaNameIn({ query }: AdminRequest): "sizeQuota" | "ageQuota" {
  const type = query.get("backlogQuotaType") ?? "destination_storage";
  if (type === "destination_storage" || type === "message_age") return QUOTA_TYPES[type];
  throw new HttpError(404, "backlogQuotaType must be destination_storage or message_age");
}

function quotaActions(levelOf: LevelOf): Routes[string] {
  return {
    POST(request) {
      const level = levelOf(request);
      const members = { [quotaNameIn(request)]: quotaOf(request.body, "The backlog quota") };
      checkAgainstOthers(request, level, members);
      level.change(members);
    },
    DELETE: (request) => levelOf(request).change({ [quotaNameIn(request)]: undefined }),
  };
}

/**
 * With `applied`, Pulsar reports the quotas of the nearest level that has any. It does so even though each type of
 * quota is inherited separately.
 */
function quotaMap(request: AdminRequest, { kind, own, above }: Level): object {
  if (kind === "namespace" || !flag(request, "applied")) return quotasOf(own);
  return quotasOf(
    [own, above].find(({ sizeQuota, ageQuota }) => sizeQuota ?? ageQuota) ?? request.state.catalog.defaults,
  );
}

function trim(request: AdminRequest): string {
  const name = topicOf(request);
  if (!name.persistent) throw new HttpError(405, "Trim on a non-persistent topic is not allowed");
  for (const topic of request.state.catalog.expand(name)) topic.housekeeping.run();
  return "";
}

function checkQuotas({ state }: AdminRequest): void {
  for (const topic of state.catalog.topics) topic.housekeeping.run();
}

/** The routes for the policies in `POLICY_TABLE`, for backlog quotas, and for applying policies at once. */
export const policyRoutes: Routes = Object.fromEntries([
  ...LEVELS.flatMap(({ kind, base, levelOf }): [string, Routes[string]][] => [
    ...POLICY_ROWS.flatMap(([name, row]): [string, Routes[string]][] => {
      const route = row[kind];
      return route ? [[`${base}/${route.path}`, actions(name, row, route, levelOf)]] : [];
    }),
    [`${base}/backlogQuota`, quotaActions(levelOf)],
    [`${base}/backlogQuotaMap`, { GET: (request) => quotaMap(request, levelOf(request)) }],
  ]),
  [`${TOPIC}/trim`, { POST: trim }],
  ["/admin/v2/brokers/backlog-quota-check", { GET: checkQuotas }],
]);
