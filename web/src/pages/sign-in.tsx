import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { DeadEnd } from "../parts/problem";
import { useSession } from "../session";

export function SignInPage() {
  const { isMember } = useSession();
  const { route } = useLocation();
  useEffect(() => {
    if (isMember) route("/", true);
  }, [isMember]);
  return <DeadEnd title="Sign in" advice="With a token you can start runs, see your own, and ask the gate." offersSignIn />;
}
