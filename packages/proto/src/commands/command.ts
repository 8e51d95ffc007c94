import type { CommandFields } from "../generated/types.ts";

/** The `type` of a known command, such as "send". */
export type CommandType = keyof CommandFields;

/** A command, or the one of the given type. proto/envelope.proto lists the types, and the other files their fields. */
export type Command<Type extends CommandType = CommandType> = {
  [Each in Type]: { type: Each } & CommandFields[Each];
}[Type];

/**
 * A command that this version does not define. Some commands, such as those for topic watchers, are sent only to peers
 * that announce support for them.
 */
export interface UnknownCommand {
  type: "unknown";
  code: number;
}
