import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Map;
import org.apache.pulsar.client.api.*;

/** Does one TableJob (src/workers/table-job.ts) with the official Java client's TableView. */
public class Table {
  record Job(String url, String topic, int messages) {}

  public static void main(String[] args) {
    var json = new ObjectMapper();
    try {
      Job job = json.readValue(new BufferedReader(new InputStreamReader(System.in)).readLine(), Job.class);
      PulsarClient client = PulsarClient.builder().serviceUrl(job.url).build();
      // The client connects at its first request, and the other contenders are connected before they are timed.
      client.getPartitionsForTopic(job.topic, false).get();
      long start = System.nanoTime();
      TableView<byte[]> view = client.newTableViewBuilder(Schema.BYTES).topic(job.topic).create();
      // create() can return before the load has ended.
      while (view.size() < job.messages) Thread.sleep(2);
      double wallMs = (System.nanoTime() - start) / 1e6;
      System.out.println(json.writeValueAsString(Map.of("wallMs", wallMs, "keys", view.size(), "peakMiB", Traffic.peakMiB())));
      System.exit(0);
    } catch (Throwable error) {
      error.printStackTrace();
      System.exit(1);
    }
  }
}
