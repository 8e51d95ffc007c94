// The default export is the namespace itself, so that `Pulsar.Client` is a type as well as a value.
import * as Pulsar from "./api.ts";

export * from "./api.ts";
export default Pulsar;
