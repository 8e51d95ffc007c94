// The routes for one segment's subscriptions. The routes that create, terminate or delete a segment are left out: they
// are meant for Pulsar's own controllers, and would make the layout wrong.
import { backlogCount } from "../stats/figures.ts";
import { topicName } from "../topics/catalog.ts";
import type { Topic } from "../topics/topic.ts";
import { type AdminRequest, HttpError, integerOf, namespaceOf, type Routes } from "./route.ts";
import type { Subscribed } from "./targets.ts";

const SUBSCRIPTION = "/admin/v2/segments/:tenant/:namespace/:topic/:segment/subscription/:subscription";

function segmentOf(request: AdminRequest): Topic {
  const { state, param } = request;
  return state.catalog.open(
    topicName(`segment://${namespaceOf(request)}/${param("topic")}/${param("segment")}`),
    false,
  );
}

function subscribed(request: AdminRequest): Subscribed {
  const topic = segmentOf(request);
  const subscription = topic.subscriptions.find(request.param("subscription"));
  if (subscription) return { topic, subscription };
  throw new HttpError(404, `Subscription not found on segment: ${request.param("subscription")}`);
}

function remove(request: AdminRequest): void {
  const { subscriptions } = segmentOf(request);
  const subscription = subscriptions.find(request.param("subscription"));
  if (subscription?.consumers.size) throw new HttpError(412, "Subscription has active connected consumers");
  if (subscription) subscriptions.delete(subscription);
}

function seek(request: AdminRequest): void {
  const { topic, subscription } = subscribed(request);
  subscription.seek(topic.log.idAtTime(integerOf(request.query.get("timestamp") ?? 0, "timestamp")));
}

export const segmentRoutes: Routes = {
  [SUBSCRIPTION]: {
    PUT: (request) => void segmentOf(request).subscriptions.ensure(request.param("subscription"), 0),
    DELETE: remove,
  },
  [`${SUBSCRIPTION}/backlog`]: { GET: (request) => backlogCount(subscribed(request).subscription) },
  [`${SUBSCRIPTION}/seek`]: { POST: seek },
  [`${SUBSCRIPTION}/skip-all`]: { POST: (request) => subscribed(request).subscription.skip(Number.POSITIVE_INFINITY) },
};
