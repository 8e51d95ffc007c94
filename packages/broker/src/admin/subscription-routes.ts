import { subscriptionLimitProblem } from "../policies/admission.ts";
import { openAll } from "../topics/discovery.ts";
import { propertiesOf } from "./policy-values.ts";
import { type AdminRequest, fieldsOf, flag, HttpError, type Routes, TOPIC, topicOf } from "./route.ts";
import { optionalMessageIdIn, SUBSCRIPTION, subscriptionName, subscriptionsOf, topicsOf } from "./targets.ts";

function list(request: AdminRequest): string[] {
  return [...new Set(topicsOf(request).flatMap((topic) => topic.subscriptions.live.map(({ name }) => name)))];
}

/** The subscription starts at the message id in the body, or at the end of the topic if there is no body. */
function create(request: AdminRequest): void {
  const name = subscriptionName(request);
  const start = optionalMessageIdIn(request);
  const properties = propertiesOf(fieldsOf(request.body ?? {}, "The message id").properties ?? {}, "The properties");
  if (!topicOf(request).persistent) throw new HttpError(400, "A non-persistent topic keeps no subscription");
  const topics = openAll(request.state.catalog, topicOf(request));
  const lacking = topics.filter(({ subscriptions }) => !subscriptions.find(name));
  if (lacking.length === 0) throw new HttpError(409, "Subscription already exists for topic");
  const problem = lacking.map(subscriptionLimitProblem).find(Boolean);
  if (problem) throw new HttpError(409, problem);
  for (const { subscriptions, log } of lacking)
    subscriptions.ensure(name, start ? start.entryIn(log) + Number(start.excluded) : log.end).properties = properties;
}

function remove(request: AdminRequest): void {
  const found = subscriptionsOf(request);
  if (!flag(request, "force") && found.some(({ subscription }) => subscription.consumers.size > 0))
    throw new HttpError(412, "Subscription has active connected consumers");
  for (const { topic, subscription } of found) topic.subscriptions.delete(subscription);
}

function replaceProperties(request: AdminRequest): void {
  const found = subscriptionsOf(request);
  const properties = propertiesOf(request.body ?? {}, "The properties");
  for (const { subscription } of found) subscription.properties = properties;
}

export const subscriptionRoutes: Routes = {
  [`${TOPIC}/subscriptions`]: { GET: list },
  [SUBSCRIPTION]: { PUT: create, DELETE: remove },
  [`${SUBSCRIPTION}/properties`]: {
    GET: (request) => subscriptionsOf(request)[0].subscription.properties,
    PUT: replaceProperties,
  },
};
