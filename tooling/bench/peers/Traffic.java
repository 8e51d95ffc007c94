import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.apache.pulsar.client.api.*;

/** Does a TrafficJob (src/traffic/job.ts) with the official Java client. */
public class Traffic {
  record Job(String url, String topic, String subscription, String corpus, int count, int size, boolean keyed,
      int batch, int window, int queue, String compression, boolean chunking, String type, String caFile, String only,
      String form, String schema) {}

  /** As in src/traffic/orders.ts. */
  public static class Order {
    public int id;
    public String customer;
    public String status;
    public double total;
    public long placedAt;

    static Order of(int id) {
      var order = new Order();
      order.id = id;
      order.customer = "customer-" + id;
      order.status = id % 2 == 0 ? "placed" : "shipped";
      order.total = id + 0.25;
      order.placedAt = 1_700_000_000_000L + id;
      return order;
    }

    long digest() {
      return id + customer.length() + status.length() + (long) (4 * total) + placedAt % 1000;
    }
  }

  private static final int ORDERS = 1024;
  /** Longer than the time for which the client groups acks. */
  private static final long SETTLING_MS = 300;

  private final Job job;
  private final PulsarClient client;
  private final Map<String, Number> sample = new HashMap<>();
  private long digest;

  private Traffic(Job job, PulsarClient client) {
    this.job = job;
    this.client = client;
  }

  public static void main(String[] args) {
    var json = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    try (var lines = new BufferedReader(new InputStreamReader(System.in))) {
      PulsarClient client = null;
      for (String line; (line = lines.readLine()) != null; ) {
        Job job = json.readValue(line, Job.class);
        // One client serves all jobs, since closing one takes seconds.
        if (client == null) client = connect(job);
        System.out.println(json.writeValueAsString(new Traffic(job, client).run()));
      }
      System.exit(0);
    } catch (Throwable error) {
      error.printStackTrace();
      System.exit(1);
    }
  }

  private static PulsarClient connect(Job job) throws Exception {
    var builder = PulsarClient.builder().serviceUrl(job.url);
    if (job.caFile != null) builder.tlsTrustCertsFilePath(job.caFile);
    return builder.build();
  }

  private Map<String, Number> run() throws Exception {
    if (job.schema == null) {
      byte[] corpus = Files.readAllBytes(Path.of(job.corpus));
      byte[][] payloads = new byte[corpus.length / job.size][];
      Arrays.setAll(payloads, index -> Arrays.copyOfRange(corpus, index * job.size, (index + 1) * job.size));
      exchange(Schema.BYTES, payloads, data -> data.length + data[0] + data[data.length - 1]);
    } else {
      Order[] orders = new Order[ORDERS];
      Arrays.setAll(orders, Order::of);
      exchange(job.schema.equals("json") ? Schema.JSON(Order.class) : Schema.AVRO(Order.class), orders, Order::digest);
    }
    sample.put("peakMiB", peakMiB());
    return sample;
  }

  static double peakMiB() throws Exception {
    var peak = Pattern.compile("VmHWM:\\s*(\\d+)").matcher(Files.readString(Path.of("/proc/self/status")));
    if (!peak.find()) throw new IllegalStateException("/proc/self/status has no VmHWM");
    return Long.parseLong(peak.group(1)) / 1024.0;
  }

  private <T> void exchange(Schema<T> schema, T[] values, ToLongFunction<T> digestOf) throws Exception {
    if (!"consume".equals(job.only)) produce(schema, values);
    if (!"produce".equals(job.only)) consume(schema, digestOf);
  }

  private <T> void produce(Schema<T> schema, T[] values) throws Exception {
    String[] keys = new String[values.length];
    Arrays.setAll(keys, index -> "key-" + index);
    var builder = client.newProducer(schema).topic(job.topic).enableBatching(job.batch > 0).enableChunking(job.chunking)
        .batchingMaxMessages(job.batch).batchingMaxPublishDelay(1, TimeUnit.MILLISECONDS).blockIfQueueFull(true)
        .compressionType(CompressionType.valueOf(job.compression.toUpperCase()));
    try (Producer<T> producer = builder.create()) {
      IntFunction<CompletableFuture<MessageId>> send = index -> {
        var message = producer.newMessage().value(values[index % keys.length]);
        if (job.keyed) message.key(keys[index % keys.length]).property("source", "benchmark").property("region", "eu-west");
        return message.sendAsync();
      };
      timed(sample, "produce", () -> job.window == 1 ? sendOneByOne(send) : sendInGroups(send));
    }
  }

  private Void sendInGroups(IntFunction<CompletableFuture<MessageId>> send) throws Exception {
    for (int index = 0; index < job.count; ) {
      var sends = new CompletableFuture<?>[Math.min(job.window, job.count - index)];
      for (int member = 0; member < sends.length; member++) sends[member] = send.apply(index++);
      CompletableFuture.allOf(sends).get();
    }
    return null;
  }

  private Void sendOneByOne(IntFunction<CompletableFuture<MessageId>> send) throws Exception {
    double[] times = new double[job.count];
    for (int index = 0; index < job.count; index++) {
      long start = System.nanoTime();
      send.apply(index).get();
      times[index] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(times);
    sample.put("p50Ms", times[(job.count - 1) / 2]);
    sample.put("p99Ms", times[(job.count - 1) * 99 / 100]);
    return null;
  }

  private <T> void consume(Schema<T> schema, ToLongFunction<T> digestOf) throws Exception {
    MessageListener<T> handle = (consumer, message) -> {
      digest += digestOf.applyAsLong(message.getValue());
      if (job.keyed) {
        digest += message.getKey().length();
        digest += message.getProperty("source").length() + message.getProperty("region").length();
      }
      consumer.acknowledgeAsync(message);
    };
    var builder = client.newConsumer(schema).topic(job.topic).subscriptionName(job.subscription).receiverQueueSize(job.queue);
    var handled = new CountDownLatch(job.count);
    boolean listens = job.form.equals("handler");
    if (listens) {
      builder.startPaused(true).messageListener((consumer, message) -> {
        handle.received(consumer, message);
        handled.countDown();
      });
    }
    Consumer<T> consumer = builder.subscribe();
    long settled = System.currentTimeMillis() + SETTLING_MS;
    timed(sample, "consume", () -> {
      if (listens) {
        consumer.resume();
        handled.await();
      } else {
        for (int left = job.count; left > 0; left--) handle.received(consumer, consumer.receive());
      }
      return sample.put("digest", digest);
    });
    // A close within the first grouping time can lose acks. Neither that wait nor the close counts against this client.
    Thread.sleep(Math.max(0, settled - System.currentTimeMillis()));
    consumer.close();
  }

  static void timed(Map<String, Number> sample, String phase, Callable<?> work) throws Exception {
    long wall = System.nanoTime();
    long cpu = cpuNanos();
    work.call();
    sample.put(phase + "WallMs", (System.nanoTime() - wall) / 1e6);
    sample.put(phase + "CpuMs", (cpuNanos() - cpu) / 1e6);
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }
}
