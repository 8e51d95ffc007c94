"""Arguments: URL TOPIC. Sends bytes with Python's JSON schema: as they are, and in base64."""
import base64
import sys

import pulsar
from pulsar.schema import Bytes, JsonSchema, Record


class Ping(Record):
    plain = Bytes()
    encoded = Bytes()


client = pulsar.Client(sys.argv[1])
producer = client.create_producer(sys.argv[2], schema=JsonSchema(Ping))
producer.send(Ping(plain=b"ping", encoded=base64.b64encode(b"ping")))
client.close()
