/** The one error of this package: a `TypeError` whose `code` is `INVALID_MESSAGE_ID`. */
export function invalid(reason: string): TypeError {
  return Object.assign(new TypeError(`Invalid message id: ${reason}`), { code: "INVALID_MESSAGE_ID" });
}
