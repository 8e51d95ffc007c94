export { type AvroOptions, avroSchema } from "./avro/avro.ts";
export type { AvroDefinition, AvroInput, AvroValue } from "./avro/definition.ts";
export { PreciseDate } from "./avro/precise-date.ts";
export { type JsonSchemaOptions, jsonSchema } from "./json.ts";
export { type KeyValue, type KeyValueSchemaOptions, keyValueSchema } from "./key-value.ts";
export { type PrimitiveValues, primitiveSchema } from "./primitive.ts";
export { type ProtobufInput, type ProtobufMessage, protobufNativeSchema, protobufSchema } from "./protobuf/protobuf.ts";
export { type AutoSchemaOptions, autoSchema, describeSchema, schemaFromInfo } from "./registered.ts";
export type { TimeUnit, ValueField, ValueType } from "./value-type.ts";
