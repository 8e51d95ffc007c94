// Fault: when an exclusive or failover subscription is rewound during a read, the end of that read moves the cursor
// forward again. The entries between are skipped, and a cumulative ack then loses them. A redelivery request causes such
// a rewind, and so does the abort of a transaction that holds individual acks.
// Versions: seen on Pulsar 4.2.4.
// To reproduce: with a backlog of 2,000 entries, receive some hundred, ask for redelivery, and repeat. About one rewind
// in seven skips.
// It can go when the oldest supported release lets a read end before it rewinds.
//
// The broker does wait for the read when a consumer subscribes. So the client never sends a redelivery request on these
// types, and subscribes again where it needs a rewind.

/** The part of a transaction that tells of its end. */
interface Ending {
  beforeAbort(prepare: () => Promise<void>): void;
  onOutcome(listener: (committed: boolean) => void): void;
}

/**
 * Has the consumer away while `transaction` aborts, so that the broker has nobody to rewind for. Subscribing again only
 * afterwards is not enough: the broker forgets the read that its rewind has overtaken, and no longer waits for it.
 * `leave` resolves once the broker has closed the consumer, which then subscribes again when `until` has settled.
 */
export function leaveDuringAbort(transaction: Ending, leave: (until?: Promise<unknown>) => Promise<void>): void {
  transaction.beforeAbort(() => leave(new Promise((resolve) => transaction.onOutcome(resolve))));
  // A commit can end as an abort, and a consumer that was reconnecting may have come back during the abort.
  transaction.onOutcome((committed) => {
    if (!committed) void leave();
  });
}
