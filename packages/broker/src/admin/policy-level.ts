import type { TopicName } from "@pulsekit/contracts";
import type { Policies } from "../topics/policies.ts";
import { type AdminRequest, HttpError, namespaceOf, topicOf } from "./route.ts";

/** The namespace or the topic that a request is about, as a holder of policies. */
export interface Level {
  readonly kind: "namespace" | "topic";
  readonly own: Readonly<Policies>;
  /** The namespace's policies if this level is a topic. Otherwise it is empty. */
  readonly above: Readonly<Policies>;
  /** Stores these members, and puts them into effect. `undefined` removes one. */
  change(members: Policies): void;
}

/** Finds the level in a request, or throws if it does not exist. */
export type LevelOf = (request: AdminRequest) => Level;

/** The namespace of the path. */
export function namespaceLevel(request: AdminRequest): Level {
  const { catalog } = request.state;
  const name = namespaceOf(request);
  if (!catalog.namespaceNames.includes(name)) throw new HttpError(404, "Namespace does not exist");
  const own = catalog.namespace(name).policies;
  return { kind: "namespace", own, above: {}, change: (members) => catalog.changePolicies(name, members) };
}

/** The topic of the path, which may not be a partition. */
export function topicLevel(request: AdminRequest): Level {
  const name = topicOf(request);
  if (name.partition >= 0) throw new HttpError(412, "A partition has no policies of its own: name its topic");
  return familyLevel(request, name);
}

/** The level of the named topic. For a partition, it is the level of the partitioned topic. */
export function familyLevel({ state: { catalog } }: AdminRequest, name: TopicName): Level {
  return {
    kind: "topic",
    own: catalog.policies(name),
    above: catalog.namespace(name.namespace).policies,
    change: (members) => catalog.changePolicies(name, members),
  };
}
