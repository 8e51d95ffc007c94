export { BusLogger, BusLogger as default, type LoggerSettings } from "./bus-logger.ts";
