"""Serves the operations of peer.ts with the official Python client."""

import json
import os
import sys
import threading
from base64 import b64decode, b64encode
from concurrent.futures import Future

import pulsar

CODECS = {"lz4": "LZ4", "zlib": "ZLib", "zstd": "ZSTD", "snappy": "SNAPPY", None: "NONE"}
TIMEOUT_MS = 60_000
output = threading.Lock()


def describe_id(message_id):
    return {"id": b64encode(message_id.serialize()).decode(), "text": str(message_id)}


def describe(message):
    optional = {"key": message.partition_key(), "eventTime": message.event_timestamp()}
    return {
        **describe_id(message.message_id()),
        **{name: value for name, value in optional.items() if value},
        "value": b64encode(message.data()).decode(),
        "properties": message.properties(),
        "topic": message.topic_name(),
    }


def produce(client, request):
    producer = client.create_producer(
        request["topic"],
        batching_enabled=request.get("batching", False),
        batching_max_publish_delay_ms=60_000,
        chunking_enabled=request.get("chunking", False),
        compression_type=getattr(pulsar.CompressionType, CODECS[request.get("compression")]),
    )

    def send(message):
        receipt = Future()

        def settle(result, message_id):
            if result == pulsar.Result.Ok:
                receipt.set_result(describe_id(message_id))
            else:
                receipt.set_exception(RuntimeError(result))

        producer.send_async(
            b64decode(message["value"]),
            settle,
            properties=message["properties"],
            partition_key=message.get("key"),
            event_timestamp=message.get("eventTime"),
        )
        return receipt

    receipts = [send(message) for message in request["messages"]]
    producer.flush()
    return [receipt.result() for receipt in receipts]


def consume(client, request):
    consumer = client.subscribe(
        request["topic"], request["subscription"], initial_position=pulsar.InitialPosition.Earliest
    )
    messages = [consumer.receive(TIMEOUT_MS) for _ in range(request["count"])]
    for message in messages:
        consumer.acknowledge(message)
    return [describe(message) for message in messages]


def read_after(client, request):
    reader = client.create_reader(request["topic"], pulsar.MessageId.deserialize(b64decode(request["id"])))
    return describe(reader.read_next(TIMEOUT_MS))


def perform(request):
    if request["operation"] == "parseId":
        return describe_id(pulsar.MessageId.deserialize(b64decode(request["id"])))
    operation = {"produce": produce, "consume": consume, "readAfter": read_after}[request["operation"]]
    client = pulsar.Client(request["url"], logger=pulsar.FileLogger(pulsar.LoggerLevel.Error, os.devnull))
    try:
        return operation(client, request)
    finally:
        client.close()


def answer(request):
    try:
        outcome = {"result": perform(request)}
    except Exception as error:
        outcome = {"error": repr(error)}
    with output:
        print(json.dumps({"tag": request["tag"], **outcome}), flush=True)


for line in sys.stdin.buffer:
    threading.Thread(target=answer, args=(json.loads(line),), daemon=True).start()
