export { type Broker, startBroker } from "./broker.ts";
export type { CommandInterceptor, Fault, InterceptedCommand } from "./faults.ts";
export type { BrokerAddress } from "./link.ts";
export type { BrokerOptions, BrokerTlsOptions } from "./options.ts";
