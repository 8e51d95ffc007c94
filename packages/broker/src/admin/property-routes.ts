import { topicNotFound } from "../topics/catalog.ts";
import type { Properties } from "../topics/policies.ts";
import { familyLevel, namespaceLevel } from "./policy-level.ts";
import { propertiesOf } from "./policy-values.ts";
import { type AdminRequest, NAMESPACE, type Routes, TOPIC, topicOf } from "./route.ts";

interface Holder {
  readonly properties: Properties | undefined;
  replace(properties: Properties | undefined): void;
}

function ofNamespace(request: AdminRequest): Holder {
  const level = namespaceLevel(request);
  return { properties: level.own.properties, replace: (properties) => level.change({ properties }) };
}

/** Unlike policies, properties are separate for each partition. */
function ofTopic(request: AdminRequest): Holder {
  const name = topicOf(request);
  if (!request.state.catalog.exists(name)) throw topicNotFound(name);
  const level = familyLevel(request, name);
  const { properties, partitionProperties: all } = level.own;
  if (name.partition < 0) return { properties, replace: (next) => level.change({ properties: next }) };
  return {
    properties: all?.[name.partition],
    replace: (next = {}) => level.change({ partitionProperties: { ...all, [name.partition]: next } }),
  };
}

function add(holder: Holder, more: unknown): void {
  holder.replace({ ...holder.properties, ...propertiesOf(more ?? {}, "The properties") });
}

function valueIn({ properties = {} }: Holder, key: string): string {
  return (Object.hasOwn(properties, key) && properties[key]) || "";
}

/** Gives the value that the property had. */
function remove(holder: Holder, key: string | null): string {
  const value = valueIn(holder, key ?? "");
  const { properties } = holder;
  holder.replace(properties && Object.fromEntries(Object.entries(properties).filter(([other]) => other !== key)));
  return value;
}

/** A partitioned topic that never had properties answers with an empty body. */
function describeTopic(request: AdminRequest): Properties | "" {
  return ofTopic(request).properties ?? (request.state.catalog.partitionCount(topicOf(request)) > 0 ? "" : {});
}

/** The properties of namespaces and topics. */
export const propertyRoutes: Routes = {
  [`${NAMESPACE}/properties`]: {
    GET: (request) => ofNamespace(request).properties ?? {},
    PUT: (request) => add(ofNamespace(request), request.body),
    DELETE: (request) => ofNamespace(request).replace(undefined),
  },
  [`${NAMESPACE}/property/:key`]: {
    GET: (request) => valueIn(ofNamespace(request), request.param("key")),
    DELETE: (request) => remove(ofNamespace(request), request.param("key")),
  },
  [`${NAMESPACE}/property/:key/:value`]: {
    PUT: (request) => add(ofNamespace(request), { [request.param("key")]: request.param("value") }),
  },
  [`${TOPIC}/properties`]: {
    GET: describeTopic,
    PUT: (request) => add(ofTopic(request), request.body),
    DELETE: (request) => void remove(ofTopic(request), request.query.get("key")),
  },
};
