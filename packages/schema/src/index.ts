export { avroSchema } from "./avro/avro.ts";
export type { AvroDefinition, AvroValue } from "./avro/definition.ts";
export { type JsonSchemaOptions, jsonSchema } from "./json.ts";
export { type KeyValue, type KeyValueSchemaOptions, keyValueSchema } from "./key-value.ts";
export { type PrimitiveValues, primitiveSchema } from "./primitive.ts";
export { type ProtobufMessage, protobufNativeSchema, protobufSchema } from "./protobuf/protobuf.ts";
export { type AutoSchemaOptions, autoSchema, describeSchema, schemaFromInfo } from "./registered.ts";
export type { TimeUnit, ValueField, ValueType } from "./value-type.ts";
