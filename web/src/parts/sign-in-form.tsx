import { useState } from "preact/hooks";
import { ApiError, request } from "../api/client";
import { useAction } from "../api/hooks";
import { storeToken } from "../api/token";
import { useSession } from "../session";
import { Icon } from "./icon";
import { Notice } from "./layout";

export function SignInForm() {
  const { renew, wasTokenRefused } = useSession();
  const { run, error } = useAction();
  const [typed, setTyped] = useState("");
  const [stays, setStays] = useState(false);

  const signIn = async () => {
    const token = typed.trim().replace(/^Bearer\s+/i, "");
    // Anything else could not even be sent as a header.
    if (!/^[!-~]+$/.test(token)) throw new ApiError("A token is one word that starts with pgt_. Paste it again.", 400);
    await request("/api/session", { token });
    storeToken(token, stays);
    renew();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    run(signIn);
  };

  return (
    <form class="card stack" aria-label="Sign in" onSubmit={submit}>
      {wasTokenRefused && (
        <Notice tone="doubt" title="You were signed out">
          <p>The server no longer accepts your token. Ask its operator for a new one.</p>
        </Notice>
      )}
      <label class="field">
        Access token
        <input type="password" required autocomplete="current-password" placeholder="pgt_…" value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      </label>
      {error && <p class="field-error" role="alert"><Icon name="bad" /> {error.message}</p>}
      <div class="spread">
        <label class="choice">
          <input type="checkbox" checked={stays} onChange={(event) => setStays(event.currentTarget.checked)} />
          Stay signed in on this device
        </label>
        <button class="button primary">Sign in</button>
      </div>
      <p class="hint">
        The server's operator makes a token with <code>proofgate tokens add NAME</code>.
      </p>
    </form>
  );
}
