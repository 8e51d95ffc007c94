export { type Broker, startBroker } from "./broker.ts";
export type { Fault, InterceptedCommand, Interceptor } from "./faults.ts";
export type { BrokerAddress } from "./link.ts";
export type { BrokerOptions, BrokerTlsOptions } from "./options.ts";
