import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { requestJson, server, withQuery } from "./api/client";
import { useAnswer } from "./api/hooks";
import type { Role } from "./api/types";

interface Session {
  /** Absent until the server has said. */
  role?: Role;
  /** The server has just refused the stored token, which is now forgotten. */
  wasTokenRefused?: boolean;
  /** Starts the pages afresh, as after the stored token has changed. */
  renew: () => void;
}

export const SessionContext = createContext<Session>({ renew: () => undefined });

export function useSession() {
  const session = useContext(SessionContext);
  return { ...session, isMember: session.role === "member" || session.role === "operator" };
}

/** What the server takes this browser for. That can end with no word: the first token is made, or another tab signs out. */
export function useRole(onChange: () => void) {
  const { answer, error } = useAnswer<{ role: Role }>("/api/session");
  const role = answer?.role;
  useEffect(() => {
    const askAgain = () => requestJson<{ role: Role }>("/api/session").then((now) => now.role === role || onChange(), () => undefined);
    const stop = new AbortController();
    if (role) server.addEventListener("refused-without-token", () => void askAgain(), { signal: stop.signal });
    return () => stop.abort();
  }, [role]);
  return { role, error };
}

/** Where to sign in and come back from. */
export function useSignInLink() {
  const { path } = useLocation();
  const here = location.pathname + location.search + location.hash;
  return path === "/sign-in" ? here : withQuery("/sign-in", { next: here === "/" ? null : here });
}
