/**
 * The maximum number of chunks in one message. An ack lists them all in one command, which must stay well below the
 * frame size limit.
 */
export const MAX_CHUNKS = 100_000;

/** The most positions that one ack or redelivery command names, unless a single message has more chunks. */
export const MAX_POSITIONS_PER_COMMAND = 1000;
