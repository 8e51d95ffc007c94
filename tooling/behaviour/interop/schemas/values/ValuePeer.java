import com.fasterxml.jackson.databind.*;
import com.google.protobuf.*;
import com.google.protobuf.Descriptors.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import org.apache.pulsar.client.api.*;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.schema.*;
import org.apache.pulsar.client.impl.schema.ProtobufNativeSchemaUtils;
import org.apache.pulsar.client.impl.schema.generic.GenericAvroRecord;
import org.apache.pulsar.common.schema.*;

/**
 * Arguments: URL FOLDER COUNT write|reread. FOLDER has cases.json, and the descriptors of its Protobuf cases. "write" sends
 * COUNT generated values to each case's topic and reads them. "reread" reads TOPIC-back. Prints one JSON line for each case:
 * a list with each message's readings.
 */
public class ValuePeer {
  private interface Values<T> {
    T next() throws Exception;
  }

  private interface Readings<T> {
    void add(Message<T> message, Map<String, Object> readings) throws Exception;
  }

  private static final Map<String, com.google.protobuf.Message> OLDER =
      Map.of("older2", older.Older2.Root.getDefaultInstance(), "older3", older.Older3.Root.getDefaultInstance());

  private static PulsarClient client;
  private static Map<String, FileDescriptor> files;
  private static int count;
  private static boolean writes;

  private final JsonNode spec;
  private final String topic;
  private final Dice dice;

  private ValuePeer(JsonNode spec) {
    this.spec = spec;
    topic = text("topic") + (writes ? "" : "-back");
    dice = new Dice(spec.get("seed").asLong(), text("kind").startsWith("json"));
  }

  public static void main(String[] args) throws Exception {
    ObjectMapper mapper = new ObjectMapper();
    files = ProtoValues.load(Path.of(args[1], "descriptors.bin"));
    count = Integer.parseInt(args[2]);
    writes = args[3].equals("write");
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try (PulsarClient opened = PulsarClient.builder().serviceUrl(args[0]).build()) {
      client = opened;
      List<Future<Object>> results = new ArrayList<>();
      for (JsonNode spec : mapper.readTree(Path.of(args[1], "cases.json").toFile())) results.add(pool.submit(new ValuePeer(spec)::run));
      for (Future<Object> result : results) System.out.println(mapper.writeValueAsString(result.get()));
    } finally {
      pool.shutdownNow();
    }
  }

  private String text(String name) {
    return spec.path(name).textValue();
  }

  private Object run() throws Exception {
    return switch (text("kind")) {
      case "avro" -> avro();
      case "json" -> json();
      case "avro-class" -> avroClass(Class.forName("Pojos$" + text("name")));
      case "json-class" -> jsonClass(Class.forName("Pojos$" + text("name")));
      case "native" -> nativeProtobuf();
      default -> olderProtobuf(OLDER.get(text("name")));
    };
  }

  private Object avro() throws Exception {
    var definition = AvroValues.parse(text("definition"));
    write(Schema.generic(info(SchemaType.AVRO, text("definition").getBytes(StandardCharsets.UTF_8))), () -> new GenericAvroRecord(
        null, definition, List.of(), (org.apache.avro.generic.GenericRecord) AvroValues.generate(definition, dice, 0, false)));
    return readAvro();
  }

  private <T> Object avroClass(Class<T> type) throws Exception {
    write(Schema.AVRO(definitionOf(type)), () -> type.cast(Pojos.generate(type, dice, 0)));
    return readAvro();
  }

  private Object readAvro() throws Exception {
    var evolved = text("evolved") == null ? null : AvroValues.parse(text("evolved"));
    return read(Schema.AUTO_CONSUME(), (message, readings) -> {
      var writer = ((org.apache.avro.generic.GenericRecord) message.getValue().getNativeObject()).getSchema();
      readings.put("value", AvroValues.read(writer, writer, message.getData(), false));
      readings.put("logical", AvroValues.read(writer, writer, message.getData(), true));
      if (evolved == null) return;
      readings.put("evolved", Spelling.orRefusal(() -> AvroValues.read(writer, evolved, message.getData(), false)));
      readings.put("evolvedLogical", Spelling.orRefusal(() -> AvroValues.read(writer, evolved, message.getData(), true)));
    });
  }

  private Object json() throws Exception {
    var definition = AvroValues.parse(text("definition"));
    write(Schema.JSON(SchemaDefinition.builder().withJsonDef(text("definition")).build()), () -> AvroValues.generate(definition, dice, 0, true));
    return read(Schema.AUTO_CONSUME(), (message, readings) ->
        readings.put("value", AvroValues.spellJson(definition, (JsonNode) message.getValue().getNativeObject())));
  }

  private <T> Object jsonClass(Class<T> type) throws Exception {
    Schema<T> schema = Schema.JSON(definitionOf(type));
    write(schema, () -> type.cast(Pojos.generate(type, dice, 0)));
    return read(schema, (message, readings) -> readings.put("value", Pojos.spell(message.getValue())));
  }

  private static <T> SchemaDefinition<T> definitionOf(Class<T> type) {
    return SchemaDefinition.<T>builder().withPojo(type).withJSR310ConversionEnabled(true).build();
  }

  private Object nativeProtobuf() throws Exception {
    Descriptor type = files.get(text("name") + ".proto").findMessageTypeByName("Root");
    Descriptor evolved = files.get(text("name") + "_evolved.proto").findMessageTypeByName("Root");
    Schema<?> registered = Schema.getSchema(info(SchemaType.PROTOBUF_NATIVE, ProtobufNativeSchemaUtils.serialize(type)));
    write(Schema.AUTO_PRODUCE_BYTES(registered), () -> ProtoValues.generate(type, dice, 0).toByteArray());
    return read(Schema.AUTO_CONSUME(), (message, readings) -> {
      // Parsed again by the registered descriptor, because AUTO_CONSUME leaves extensions unread.
      Descriptor described = ((DynamicMessage) message.getValue().getNativeObject()).getDescriptorForType();
      readings.put("value", ProtoValues.spell(ProtoValues.parse(described, message.getData())));
      readings.put("evolved", ProtoValues.spell(ProtoValues.parse(evolved, message.getData())));
      // On the topic that is written back, this shows the defaults that Pulsekit registered.
      readings.put("unset", ProtoValues.spell(DynamicMessage.getDefaultInstance(described)));
    });
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private Object olderProtobuf(com.google.protobuf.Message empty) throws Exception {
    Schema<com.google.protobuf.Message> schema = Schema.PROTOBUF((Class) empty.getClass());
    write(schema, () -> empty.getParserForType().parseFrom(ProtoValues.generate(empty.getDescriptorForType(), dice, 0).toByteArray()));
    return read(schema, (message, readings) -> {
      readings.put("value", ProtoValues.spell(message.getValue()));
      readings.put("outermost", ProtoValues.spellOutermost(message.getValue()));
    });
  }

  private static SchemaInfo info(SchemaType type, byte[] definition) {
    return SchemaInfo.builder().name("").type(type).schema(definition).properties(Map.of()).build();
  }

  private <T> void write(Schema<T> schema, Values<T> values) throws Exception {
    if (!writes) return;
    try (Producer<T> producer = client.newProducer(schema).topic(topic).create()) {
      List<CompletableFuture<MessageId>> sent = new ArrayList<>();
      for (int i = 0; i < count; i++) sent.add(producer.sendAsync(values.next()));
      for (var receipt : sent) receipt.get();
    }
  }

  private <T> Object read(Schema<T> schema, Readings<T> readings) throws Exception {
    try (Reader<T> reader = client.newReader(schema).topic(topic).startMessageId(MessageId.earliest).create()) {
      List<Object> all = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        Map<String, Object> each = new TreeMap<>();
        readings.add(reader.readNext(60, TimeUnit.SECONDS), each);
        all.add(each);
      }
      return all;
    }
  }
}
