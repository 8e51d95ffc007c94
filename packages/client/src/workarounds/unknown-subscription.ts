// Fault: a scalable topic's controller knows a subscription only if the admin API made it, or while a stream consumer
// is registered. It gives new segments no cursor for any other subscription, and once the retention time has passed it
// deletes a sealed segment with that subscription's backlog in it, even under a running consumer.
// Versions: seen on Pulsar 5.0.1.
// To reproduce: in a namespace without retention, leave a message unacked on a shared subscription of a segment, split
// the segment, and wait a minute.
// It can go when the controller counts the cursors that the segments have.

/**
 * The name under which queue consumers register as if they were a stream consumer. They ignore what is assigned to it.
 * They share one name because Pulsar splits a topic that has more members than segments.
 */
export const QUEUE_MEMBER_NAME = "pulsekit-queue-consumers";
