import java.time.Instant;
import org.apache.avro.reflect.AvroSchema;
import org.apache.pulsar.client.api.*;
import org.apache.pulsar.client.api.schema.*;

/** Arguments: URL TOPIC. Sends one value of a class that is annotated as the manual says, and so registers that class. */
public class AnnotatedPeer {
  public enum State { paid, lost }

  public static class Payment {
    @AvroSchema("\"string\"")
    public State state = State.lost;

    @AvroSchema("{\"type\":\"long\",\"logicalType\":\"timestamp-millis\",\"jsonFormat\":\"iso-8601\"}")
    public Instant at = Instant.parse("2020-01-01T00:00:00Z");
  }

  public static void main(String[] args) throws Exception {
    Schema<Payment> schema = Schema.JSON(SchemaDefinition.<Payment>builder().withPojo(Payment.class)
        .withAlwaysAllowNull(false).withJSR310ConversionEnabled(true).build());
    try (PulsarClient client = PulsarClient.builder().serviceUrl(args[0]).build();
        Producer<Payment> producer = client.newProducer(schema).topic(args[1]).create()) {
      producer.send(new Payment());
    }
  }
}
