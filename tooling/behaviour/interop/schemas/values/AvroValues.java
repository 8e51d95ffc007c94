import com.fasterxml.jackson.databind.JsonNode;
import java.math.*;
import java.nio.ByteBuffer;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import org.apache.avro.*;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.*;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.util.TimePeriod;

/** Generates values of an Avro definition, and spells what Java reads in the form that docs/reference/schema-avro.md gives it. */
class AvroValues {
  private static final GenericData CONVERTING = new GenericData();

  static {
    List.of(new Conversions.DecimalConversion(), new Conversions.BigDecimalConversion(), new Conversions.UUIDConversion(),
        new Conversions.DurationConversion(), new TimeConversions.DateConversion(), new TimeConversions.TimeMillisConversion(),
        new TimeConversions.TimeMicrosConversion(), new TimeConversions.TimestampMillisConversion(),
        new TimeConversions.TimestampMicrosConversion(), new TimeConversions.TimestampNanosConversion(),
        new TimeConversions.LocalTimestampMillisConversion(), new TimeConversions.LocalTimestampMicrosConversion(),
        new TimeConversions.LocalTimestampNanosConversion()).forEach(CONVERTING::addLogicalTypeConversion);
  }

  static Schema parse(String definition) {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(definition);
  }

  /** Java has a conversion for durations, but its parser passes over them. */
  private static LogicalType logicalTypeOf(Schema schema) {
    return "duration".equals(schema.getProp("logicalType")) ? LogicalTypes.duration() : schema.getLogicalType();
  }

  /** With `json`, the value is made of what Jackson writes: maps, strings and arrays of bytes. */
  static Object generate(Schema schema, Dice dice, int depth, boolean json) {
    Object logical = logicalTypeOf(schema) == null ? null : generateLogical(schema, dice);
    if (logical != null) return logical;
    switch (schema.getType()) {
      case RECORD:
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Schema.Field field : schema.getFields()) fields.put(field.name(), generate(field.schema(), dice, depth + 1, json));
        if (json) return fields;
        GenericRecord record = new GenericData.Record(schema);
        fields.forEach(record::put);
        return record;
      case ARRAY:
        List<Object> items = new ArrayList<>();
        for (int i = dice.size(depth); i > 0; i--) items.add(generate(schema.getElementType(), dice, depth + 1, json));
        return items;
      case MAP:
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = dice.size(depth); i > 0; i--) map.put(dice.key(), generate(schema.getValueType(), dice, depth + 1, json));
        return map;
      case UNION:
        if (depth > 4 && schema.isNullable()) return null;
        return generate(dice.pick(schema.getTypes().toArray(Schema[]::new)), dice, depth, json);
      case ENUM:
        String symbol = dice.pick(schema.getEnumSymbols().toArray(String[]::new));
        return json ? symbol : new GenericData.EnumSymbol(schema, symbol);
      case FIXED: return new GenericData.Fixed(schema, dice.bytes(schema.getFixedSize()));
      case BYTES: return json ? dice.bytes(dice.nextInt(6)) : ByteBuffer.wrap(dice.bytes(dice.nextInt(6)));
      case STRING: return dice.text();
      case INT: return dice.anyInt();
      case LONG: return dice.anyLong();
      case FLOAT: return dice.anyFloat();
      case DOUBLE: return dice.anyDouble();
      case BOOLEAN: return dice.nextBoolean();
      default: return null;
    }
  }

  /** An underlying value that is valid for the logical type, or null if any will do. */
  private static Object generateLogical(Schema schema, Dice dice) {
    LogicalType type = logicalTypeOf(schema);
    int precision = type instanceof LogicalTypes.Decimal decimal ? decimal.getPrecision() : 30;
    BigInteger limit = BigInteger.TEN.pow(precision);
    BigInteger size = dice.pick(limit.subtract(BigInteger.ONE), BigInteger.valueOf(dice.pick(0, 127, 128, 129, 256)),
        new BigInteger(dice.nextInt(130), dice).mod(limit));
    BigInteger unscaled = dice.nextBoolean() ? size : size.negate();
    return switch (type.getName()) {
      case "date" -> dice.anyInt() % 100_000_000;
      case "time-millis" -> dice.nextInt(86_400_000);
      case "time-micros" -> dice.nextLong(86_400_000_000L);
      case "timestamp-millis", "local-timestamp-millis" -> dice.anyLong() % 8_640_000_000_000_000L;
      case "timestamp-micros", "local-timestamp-micros" -> dice.anyLong() % 8_640_000_000_000_000_000L;
      case "uuid" -> schema.getType() == Schema.Type.STRING ? new UUID(dice.nextLong(), dice.nextLong()).toString() : null;
      case "decimal" -> Conversions.convertToRawType(new BigDecimal(unscaled, ((LogicalTypes.Decimal) type).getScale()),
          schema, type, new Conversions.DecimalConversion());
      case "big-decimal" -> new Conversions.BigDecimalConversion().toBytes(new BigDecimal(unscaled, dice.nextInt(40)), schema, type);
      default -> null;
    };
  }

  static Object read(Schema writer, Schema reader, byte[] data, boolean convert) throws Exception {
    var decoder = new GenericDatumReader<Object>(writer, reader) {
      // The lists that Avro 1.12.0 makes by itself round each double to a float.
      @Override
      protected Object newArray(Object old, int size, Schema schema) {
        return new ArrayList<>();
      }
    };
    return spell(reader, decoder.read(null, DecoderFactory.get().binaryDecoder(data, null)), convert);
  }

  private static Object spell(Schema schema, Object value, boolean convert) {
    if (value == null) return null;
    LogicalType type = logicalTypeOf(schema);
    if (convert && type != null) {
      return spellLogical(type, Conversions.convertToLogicalType(value, schema, type, CONVERTING.getConversionFor(type)));
    }
    Map<String, Object> object = new TreeMap<>();
    switch (schema.getType()) {
      case RECORD:
        for (Schema.Field field : schema.getFields()) {
          object.put(field.name(), spell(field.schema(), ((GenericRecord) value).get(field.pos()), convert));
        }
        return object;
      case MAP:
        ((Map<?, ?>) value).forEach((key, item) -> object.put(key.toString(), spell(schema.getValueType(), item, convert)));
        return object;
      case ARRAY: return ((Collection<?>) value).stream().map(item -> spell(schema.getElementType(), item, convert)).toList();
      case UNION:
        Schema branch = schema.getTypes().get(GenericData.get().resolveUnion(schema, value));
        long looks = schema.getTypes().stream().map(each -> look(each, convert)).distinct().count();
        Object inner = spell(branch, value, convert);
        return looks < schema.getTypes().size() ? Map.of(branch.getFullName().replace('$', '_'), inner) : inner;
      case FIXED: return Spelling.bytes(((GenericFixed) value).bytes());
      case BYTES:
        byte[] bytes = new byte[((ByteBuffer) value).remaining()];
        ((ByteBuffer) value).duplicate().get(bytes);
        return Spelling.bytes(bytes);
      case LONG: return Spelling.bigint(value);
      case FLOAT, DOUBLE: return Spelling.number(((Number) value).doubleValue());
      case STRING, ENUM: return value.toString();
      default: return value;
    }
  }

  /** The JavaScript type of a branch's values. */
  private static String look(Schema schema, boolean convert) {
    if (convert && logicalTypeOf(schema) != null) {
      String name = logicalTypeOf(schema).getName();
      return name.equals("date") || name.contains("timestamp") ? "date" : name.equals("duration") ? "object" : "string";
    }
    return switch (schema.getType()) {
      case INT, FLOAT, DOUBLE -> "number";
      case ENUM -> "string";
      case FIXED -> "bytes";
      case RECORD, MAP -> "object";
      default -> schema.getType().getName();
    };
  }

  private static Object spellLogical(LogicalType type, Object value) {
    if (value instanceof LocalDate date) return spellLogical(type, date.atStartOfDay());
    if (value instanceof LocalDateTime time) return spellLogical(type, time.toInstant(ZoneOffset.UTC));
    if (value instanceof Instant instant) {
      return Map.of("$date", BigDecimal.valueOf(instant.getEpochSecond(), -9).toBigInteger().add(BigInteger.valueOf(instant.getNano())).toString());
    }
    if (value instanceof LocalTime time) {
      return time.format(DateTimeFormatter.ofPattern(type.getName().equals("time-millis") ? "HH:mm:ss.SSS" : "HH:mm:ss.SSSSSS"));
    }
    if (value instanceof TimePeriod period) {
      return new TreeMap<>(Map.of("months", period.getMonths(), "days", period.getDays(), "milliseconds", period.getMillis()));
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  /** Java's reading of JSON, with each value taken from Jackson as the type that the definition gives it. */
  static Object spellJson(Schema schema, JsonNode node) throws Exception {
    if (node == null || node.isNull()) return null;
    Map<String, Object> object = new TreeMap<>();
    switch (schema.getType()) {
      case RECORD:
        for (Schema.Field field : schema.getFields()) object.put(field.name(), spellJson(field.schema(), node.get(field.name())));
        return object;
      case MAP:
        for (var entry : node.properties()) object.put(entry.getKey(), spellJson(schema.getValueType(), entry.getValue()));
        return object;
      case ARRAY:
        List<Object> items = new ArrayList<>();
        for (JsonNode item : node) items.add(spellJson(schema.getElementType(), item));
        return items;
      case UNION: return spellJson(schema.getTypes().stream().filter(each -> !each.isNullable()).findFirst().get(), node);
      case BYTES: return Spelling.bytes(node.binaryValue());
      case LONG: return Spelling.bigint(node.longValue());
      case FLOAT, DOUBLE: return Spelling.number(node.asDouble());
      default: return node;
    }
  }
}
