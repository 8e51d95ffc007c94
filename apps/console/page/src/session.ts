import { createContext, useContext } from "react";
import type { Session } from "../../src/protocol.ts";

export interface PageSession extends Session {
  /** Says for a few seconds that a change has been made. */
  readonly announce: (text: string) => void;
}

export const SessionContext = createContext<PageSession | undefined>(undefined);

export function useSession(): PageSession {
  return useContext(SessionContext) as PageSession;
}
