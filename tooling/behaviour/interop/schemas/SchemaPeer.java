import com.google.protobuf.Field;
import com.google.protobuf.MessageOrBuilder;
import com.google.protobuf.Struct;
import com.google.protobuf.Type;
import com.google.protobuf.Value;
import com.google.protobuf.util.JsonFormat;
import java.time.*;
import java.util.*;
import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.api.*;
import org.apache.pulsar.client.api.schema.GenericObject;
import org.apache.pulsar.common.schema.KeyValue;
import org.apache.pulsar.common.schema.KeyValueEncodingType;

/**
 * Arguments: URL PREFIX. For each case, reads the one message on PREFIX-NAME and prints "NAME same" if it is the case's
 * value, then sends that value to the same topic. Last, prints PREFIX-descriptors as the registry alone describes it,
 * and the messages on PREFIX-offset and PREFIX-offset-pair, whose Avro is registered with a read offset.
 */
public class SchemaPeer {
  public enum State { NEW, PAID }

  public static class Line {
    public int count = -2;
  }

  public static class Order {
    public long id = Long.MIN_VALUE + 1;
    public double total = 0.1;
    public String note = "é😀";
    public String absent;
    public byte[] hash = {1, 2, -1};
    public State state = State.PAID;
    public List<Line> lines = new ArrayList<>(List.of(new Line()));
    public Map<String, Long> counts = new HashMap<>(Map.of("a", 9007199254740993L));
    /** Not in the version that the other side writes. */
    public String added;
  }

  private static PulsarClient client;
  private static String prefix;

  public static void main(String[] args) throws Exception {
    prefix = args[1] + "-";
    try (PulsarClient opened = PulsarClient.builder().serviceUrl(args[0]).build()) {
      client = opened;
      exchange("String", Schema.STRING, "é😀");
      exchange("Bool", Schema.BOOL, true);
      exchange("Int8", Schema.INT8, (byte) -3);
      exchange("Int16", Schema.INT16, (short) -300);
      exchange("Int32", Schema.INT32, -70000);
      exchange("Int64", Schema.INT64, Long.MAX_VALUE);
      exchange("Float", Schema.FLOAT, 1.5f);
      exchange("Double", Schema.DOUBLE, -0.1);
      exchange("Date", Schema.DATE, new Date(1700000000123L));
      exchange("Time", Schema.TIME, new java.sql.Time(45296000L));
      exchange("Timestamp", Schema.TIMESTAMP, new java.sql.Timestamp(1700000000123L));
      exchange("Instant", Schema.INSTANT, Instant.parse("1969-12-31T23:59:58.000000001Z"));
      exchange("LocalDate", Schema.LOCAL_DATE, LocalDate.of(1970, 2, 1));
      exchange("LocalTime", Schema.LOCAL_TIME, LocalTime.of(0, 0, 1, 2));
      exchange("LocalDateTime", Schema.LOCAL_DATE_TIME, LocalDateTime.of(1969, 12, 31, 23, 59, 59, 1));
      exchange("json", Schema.JSON(Order.class), new Order());
      exchange("avro", Schema.AVRO(Order.class), new Order());
      exchange("inline", Schema.KeyValue(Schema.INT64, Schema.AVRO(Order.class), KeyValueEncodingType.INLINE),
          new KeyValue<>(Long.MAX_VALUE, new Order()));
      exchange("separated", Schema.KeyValue(Schema.STRING, Schema.JSON(Order.class), KeyValueEncodingType.SEPARATED),
          new KeyValue<>("é", new Order()));
      Field field = Field.newBuilder().setName("f").setNumber(-7).setKind(Field.Kind.TYPE_BOOL).build();
      exchange("protobuf", Schema.PROTOBUF(Type.class), Type.newBuilder().setName("T").addFields(field).build());
      exchange("native", Schema.PROTOBUF_NATIVE(Struct.class),
          Struct.newBuilder().putFields("a", Value.newBuilder().setNumberValue(1.5).build()).build());

      Object described = read("descriptors", Schema.AUTO_CONSUME()).getNativeObject();
      System.out.println(JsonFormat.printer().omittingInsignificantWhitespace().print((MessageOrBuilder) described));
      // Outside a key/value, getValue decodes from a stream, and there Java forgets the offset. From an array it does not.
      Message<?> skipping = open("offset", Schema.AUTO_CONSUME()).readNext(60, TimeUnit.SECONDS);
      Object row = skipping.getReaderSchema().get().decode(skipping.getData(), skipping.getSchemaVersion());
      System.out.println(((GenericObject) row).getNativeObject());
      var pair = (KeyValue<?, ?>) read("offset-pair", Schema.AUTO_CONSUME()).getNativeObject();
      System.out.println(((GenericObject) pair.getKey()).getNativeObject() + "=" + ((GenericObject) pair.getValue()).getNativeObject());
    }
  }

  private static <T> void exchange(String name, Schema<T> schema, T value) throws Exception {
    T received = read(name, schema);
    System.out.println(name + (spell(received).equals(spell(value)) ? " same" : " differs: " + spell(received)));
    try (Producer<T> producer = client.newProducer(schema).topic(prefix + name).create()) {
      producer.send(value);
    }
  }

  private static <T> T read(String name, Schema<T> schema) throws Exception {
    try (Reader<T> reader = open(name, schema)) {
      return reader.readNext(60, TimeUnit.SECONDS).getValue();
    }
  }

  private static <T> Reader<T> open(String name, Schema<T> schema) throws Exception {
    return client.newReader(schema).topic(prefix + name).startMessageId(MessageId.earliest).create();
  }

  private static String spell(Object value) {
    if (value instanceof KeyValue<?, ?> pair) return spell(pair.getKey()) + "=" + spell(pair.getValue());
    if (value instanceof Order) return new com.google.gson.Gson().toJson(value);
    return value instanceof Date date ? Long.toString(date.getTime()) : String.valueOf(value);
  }
}
