import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { DeadEnd } from "../parts/problem";
import { useSession } from "../session";

/** Anybody can write a link, so only an address of this server is followed. */
function wayBack(next = "/"): string {
  const { origin, pathname, search, hash } = URL.canParse(next, location.origin) ? new URL(next, location.origin) : new URL(location.origin);
  return origin === location.origin && !pathname.startsWith("//") ? pathname + search + hash : "/";
}

export function SignInPage() {
  const { isMember } = useSession();
  const { route, query } = useLocation();
  useEffect(() => {
    if (isMember) route(wayBack(query.next), true);
  }, [isMember, query.next]);
  return <DeadEnd title="Sign in" advice="With a token you can start runs, see your own, and ask the gate." offersSignIn />;
}
