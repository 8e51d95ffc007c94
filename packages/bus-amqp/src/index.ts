export { amqpTransport } from "./amqp-transport.ts";
export type { AmqpTransportOptions } from "./settings.ts";
