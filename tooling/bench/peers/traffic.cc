// Does a TrafficJob (src/traffic/job.ts) with the official C++ client.
#include <pulsar/Client.h>
#include <pulsar/ConsoleLoggerFactory.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <fstream>
#include <iostream>
#include <mutex>
#include <regex>
#include <sstream>

using namespace pulsar;
using Job = std::map<std::string, std::string>;

static void check(Result result) {
  if (result == ResultOk) return;
  std::cerr << result << std::endl;
  std::_Exit(1);
}

static double wallMs() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

static double cpuMs() { return 1000.0 * std::clock() / CLOCKS_PER_SEC; }

static std::string readFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

template <typename Work>
static void timed(const std::string& phase, std::ostream& sample, Work work) {
  const double wall = wallMs(), cpu = cpuMs();
  work();
  sample << '"' << phase << "WallMs\":" << wallMs() - wall << ",\"" << phase << "CpuMs\":" << cpuMs() - cpu << ',';
}

// Lets one thread wait for a number of events on others. Only the last event takes the lock.
class Countdown {
 public:
  explicit Countdown(size_t events) : left_(events) {}

  void countDown() {
    if (--left_ > 0) return;
    std::lock_guard<std::mutex> lock(mutex_);
    done_ = true;
    changed_.notify_one();
  }

  void wait() {
    std::unique_lock<std::mutex> lock(mutex_);
    changed_.wait(lock, [&] { return done_; });
  }

 private:
  std::atomic<size_t> left_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool done_ = false;
};

static Producer openProducer(Client& client, Job& job) {
  const int batch = std::stoi(job["batch"]);
  ProducerConfiguration options;
  options.setBatchingEnabled(batch > 0).setBatchingMaxMessages(std::max(batch, 2)).setBatchingMaxPublishDelayMs(1);
  // The caller bounds the sends in flight. This limit is only out of its way.
  options.setMaxPendingMessages(10000);
  options.setChunkingEnabled(job["chunking"] == "true");
  const std::map<std::string, CompressionType> codecs{
      {"none", CompressionNone}, {"lz4", CompressionLZ4}, {"zstd", CompressionZSTD}};
  options.setCompressionType(codecs.at(job["compression"]));
  Producer producer;
  check(client.createProducer(job["topic"], options, producer));
  return producer;
}

static void produce(Client& client, Job& job, std::ostream& sample) {
  static std::string corpus = readFile(job["corpus"]);
  const size_t count = std::stoul(job["count"]), size = std::stoul(job["size"]), window = std::stoul(job["window"]);
  const bool keyed = job["keyed"] == "true";
  std::vector<std::string> keys;
  while (keys.size() < corpus.size() / size) keys.push_back("key-" + std::to_string(keys.size()));
  const auto message = [&](size_t index) {
    MessageBuilder builder;
    builder.setAllocatedContent(&corpus[index % keys.size() * size], size);
    if (keyed) {
      builder.setPartitionKey(keys[index % keys.size()]);
      builder.setProperty("source", "benchmark").setProperty("region", "eu-west");
    }
    return builder.build();
  };

  Producer producer = openProducer(client, job);
  std::vector<double> times;
  timed("produce", sample, [&] {
    if (window > 1) {
      for (size_t index = 0; index < count;) {
        const size_t end = std::min(count, index + window);
        Countdown receipts(end - index);
        const auto onReceipt = [&](Result result, const MessageId&) {
          check(result);
          receipts.countDown();
        };
        while (index < end) producer.sendAsync(message(index++), onReceipt);
        receipts.wait();
      }
      return;
    }
    for (MessageId id; times.size() < count;) {
      const double start = wallMs();
      check(producer.send(message(times.size()), id));
      times.push_back(wallMs() - start);
    }
  });
  check(producer.close());
  if (times.empty()) return;
  std::sort(times.begin(), times.end());
  sample << "\"p50Ms\":" << times[(count - 1) / 2] << ",\"p99Ms\":" << times[(count - 1) * 99 / 100] << ',';
}

static void consume(Client& client, Job& job, std::ostream& sample) {
  const size_t count = std::stoul(job["count"]);
  const bool keyed = job["keyed"] == "true", listens = job["form"] == "handler";
  size_t digest = 0;
  const auto handle = [&](Consumer& consumer, const Message& message) {
    const auto* data = static_cast<const unsigned char*>(message.getData());
    digest += message.getLength() + data[0] + data[message.getLength() - 1];
    if (keyed) {
      digest += message.getPartitionKey().size();
      digest += message.getProperty("source").size() + message.getProperty("region").size();
    }
    consumer.acknowledgeAsync(message, check);
  };
  Countdown handled(count);
  ConsumerConfiguration options;
  options.setReceiverQueueSize(std::stoi(job["queue"]));
  if (listens) {
    options.setMessageListener([&](Consumer& consumer, const Message& message) {
      handle(consumer, message);
      handled.countDown();
    });
  }
  Consumer consumer;
  const auto subscribe = [&] { check(client.subscribe(job["topic"], job["subscription"], options, consumer)); };
  if (!listens) subscribe();
  timed("consume", sample, [&] {
    if (listens) {
      // A listener gets messages as soon as it has subscribed, so the clock must run by then.
      subscribe();
      handled.wait();
    } else {
      Message message;
      for (size_t left = count; left > 0; left--) {
        check(consumer.receive(message));
        handle(consumer, message);
      }
    }
    check(consumer.close());
  });
  sample << "\"digest\":" << digest << ',';
}

int main() {
  const std::regex field(R"re("(\w+)":"?([^",}]*))re");
  for (std::string line; std::getline(std::cin, line);) {
    Job job;
    for (std::sregex_iterator match(line.begin(), line.end(), field), end; match != end; ++match) {
      job[(*match)[1]] = (*match)[2];
    }
    ClientConfiguration options;
    options.setLogger(new ConsoleLoggerFactory(Logger::LEVEL_ERROR));
    if (job.count("caFile")) options.setTlsTrustCertsFilePath(job["caFile"]);
    Client client(job["url"], options);
    std::ostringstream sample;
    if (job["only"] != "consume") produce(client, job, sample);
    if (job["only"] != "produce") consume(client, job, sample);
    client.close();
    sample << "\"processCpuMs\":" << cpuMs() << ',';
    const std::string status = readFile("/proc/self/status");
    const double peakKiB = std::stod(status.substr(status.find("VmHWM:") + 6));
    std::cout << '{' << sample.str() << "\"peakMiB\":" << peakKiB / 1024 << '}' << std::endl;
  }
}
