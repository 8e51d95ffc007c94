/** The milliseconds of one day. */
export const DAY_MS: number = 86_400_000;

/** The furthest that a `Date` can lie from the epoch, in either direction. */
export const MAX_DATE_MS: number = 8.64e15;
