import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Role } from "./api/types";

interface Session {
  /** Absent until the server has said. */
  role?: Role;
  /** Starts the pages afresh, after the stored token has changed. */
  renew: () => void;
}

export const SessionContext = createContext<Session>({ renew: () => undefined });

export function useSession() {
  const session = useContext(SessionContext);
  return { ...session, isMember: session.role === "member" || session.role === "operator" };
}
