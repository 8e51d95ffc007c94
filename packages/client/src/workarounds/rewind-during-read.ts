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
  beforeAbort(listener: () => void): void;
  onOutcome(listener: (committed: boolean) => void): void;
}

/**
 * Keeps a consumer from seeing the rewind that the broker makes when `transaction` aborts. `subscribeAgain` must stop
 * receiving at once, and subscribe only after its argument has settled.
 */
export function subscribeAgainOnAbort(transaction: Ending, subscribeAgain: (after?: Promise<unknown>) => void): void {
  transaction.beforeAbort(() => subscribeAgain(new Promise((resolve) => transaction.onOutcome(resolve))));
  // A commit can end as an abort, and a consumer that was away when the abort began may have come back during it.
  transaction.onOutcome((committed) => {
    if (!committed) subscribeAgain();
  });
}
