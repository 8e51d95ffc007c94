/** The most chunks of one message. An ack names them all in one command, and must stay well below a frame's limit. */
export const MAX_CHUNKS = 100_000;

/** The most positions that one ack or redelivery command names, unless a single message has more chunks. */
export const MAX_POSITIONS_PER_COMMAND = 1000;
