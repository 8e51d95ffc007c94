import java.time.Instant;
import java.util.*;
import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.api.*;
import org.apache.pulsar.client.api.schema.*;

/**
 * Arguments: URL TOPIC DEFINITION TIME... Prints the topic's first message as a class and as a generic record, with a
 * schema made from the class and with the topic's own. Then sends it back with each schema, once for each of the times.
 */
public class StandardPeer {
  public static class Line {
    public int count;
  }

  public static class Payment {
    public String id;
    public long cents;
    public double rate;
    public Instant at;
    public byte[] hash;
    public List<Line> lines;
    public Map<String, Long> counts;
    @org.apache.avro.reflect.Nullable public String note;
    @org.apache.avro.reflect.Nullable public String unit;

    public String toString() {
      return String.join(" ", id, "" + cents, "" + rate, "" + at, Arrays.toString(hash), "" + lines.get(0).count,
          "" + counts, note, unit);
    }
  }

  /** The older class for times, which Java writes in another way. */
  public static class DatedPayment {
    public String id = "dated";
    public long cents;
    public double rate;
    public Date at;
    public byte[] hash = {};
    public List<Line> lines = List.of();
    public Map<String, Long> counts = Map.of();
  }

  public static void main(String[] args) throws Exception {
    String topic = args[1];
    try (PulsarClient client = PulsarClient.builder().serviceUrl(args[0]).build()) {
      GenericRecord record = first(client, topic, Schema.AUTO_CONSUME());
      System.out.println(record.getFields().stream().map(Field::getName).toList() + " " + record.getField("cents") + " "
          + record.getField("at"));

      Schema<Payment> ofClass = Schema.JSON(SchemaDefinition.<Payment>builder().withPojo(Payment.class)
          .withAlwaysAllowNull(false).withJSR310ConversionEnabled(true).build());
      Payment payment = first(client, topic, ofClass);
      System.out.println(payment);
      Schema<DatedPayment> ofTopic = withDefinition(DatedPayment.class, args[2]);
      System.out.println(first(client, topic, ofTopic).at.toInstant());

      try (Producer<Payment> instants = client.newProducer(ofClass).topic(topic).create();
          Producer<DatedPayment> dates = client.newProducer(ofTopic).topic(topic).create()) {
        for (String time : Arrays.copyOfRange(args, 3, args.length)) {
          payment.at = Instant.parse(time);
          instants.send(payment);
          DatedPayment dated = new DatedPayment();
          dated.at = Date.from(payment.at);
          dates.send(dated);
        }
      }
    }
  }

  private static <T> Schema<T> withDefinition(Class<T> type, String definition) {
    var mapper = org.apache.pulsar.common.util.ObjectMapperFactory.create();
    return Schema.JSON(SchemaDefinition.<T>builder().withJsonDef(definition)
        .withSchemaReader(new org.apache.pulsar.client.impl.schema.reader.JacksonJsonReader<>(mapper, type))
        .withSchemaWriter(new org.apache.pulsar.client.impl.schema.writer.JacksonJsonWriter<>(mapper)).build());
  }

  private static <T> T first(PulsarClient client, String topic, Schema<T> schema) throws Exception {
    try (Reader<T> reader = client.newReader(schema).topic(topic).startMessageId(MessageId.earliest).create()) {
      return reader.readNext(60, TimeUnit.SECONDS).getValue();
    }
  }
}
