import type { SchemaRegistry } from "@pulsekit/contracts";
import type { OwnSlots } from "./connection/own-slots.ts";
import type { ProducerSlots } from "./connection/producer-slots.ts";
import type { Emit } from "./events.ts";
import type { Catalog } from "./lookup/catalog.ts";
import type { ClusterSet } from "./lookup/cluster-set.ts";
import type { ClientSettings } from "./options.ts";
import type { MemoryBudget } from "./producer/memory-budget.ts";
import type { OwnTransactions } from "./transaction/own-transactions.ts";

/** What the producers and consumers of one client share. */
export interface ClientContext {
  readonly settings: ClientSettings;
  readonly clusters: ClusterSet;
  readonly producerSlots: ProducerSlots;
  readonly ownSlots: OwnSlots;
  readonly catalog: Catalog;
  readonly registry: SchemaRegistry;
  readonly memory: MemoryBudget;
  readonly ownTransactions: OwnTransactions;
  readonly emit: Emit;
  /** Returns a new id for a producer, a consumer or a watch on a connection. */
  nextId(): number;
}
