import type { ComponentChildren } from "preact";
import type { ApiError } from "../api/client";
import { useSession, useSignInLink } from "../session";
import { sentence } from "../text/format";
import { Loading, Notice, PageHead } from "./layout";
import { SignInForm } from "./sign-in-form";

export function ErrorNotice({ error }: { error?: ApiError }) {
  const signInLink = useSignInLink();
  if (!error) return null;
  return (
    <div role="alert">
      <Notice tone="bad" title={sentence(error.message)}>
        {error.status === 401 && <p><a href={signInLink}>Sign in</a> to go on.</p>}
      </Notice>
    </div>
  );
}

/** Asks the server anew for all that the page shows. */
export function TryAgain() {
  const { renew } = useSession();
  return <button type="button" class="button primary" onClick={renew}>Try again</button>;
}

interface DeadEndProps {
  title: string;
  advice: string;
  offersSignIn?: boolean;
  /** A way on, beside the way back. */
  children?: ComponentChildren;
}

export function DeadEnd({ title, advice, offersSignIn, children }: DeadEndProps) {
  return (
    <div class="narrow stack">
      <PageHead title={title}>
        <p class="lead">{advice}</p>
      </PageHead>
      {offersSignIn ? <SignInForm /> : <div class="actions">{children}<a class="button" href="/">Back to the runs</a></div>}
    </div>
  );
}

/** Stands in for a page whose `thing` has not come, or will not. */
export function Unavailable({ thing, error }: { thing: string; error?: ApiError }) {
  const { isMember } = useSession();
  if (!error) return <Loading />;
  if (error.status === 401) return <DeadEnd title="Sign in" advice={`The ${thing} is private.`} offersSignIn />;
  // The server tells nobody whether what they may not read exists.
  if (error.status === 404 && !isMember) return <DeadEnd title="Sign in" advice={`The ${thing} is private, or does not exist.`} offersSignIn />;
  if (error.status === 404) return <DeadEnd title={`No such ${thing}`} advice={`${sentence(error.message)} Check that the link is whole.`} />;
  if (error.status === 400) return <DeadEnd title={`No such ${thing}`} advice="This address is malformed. Check that the link is whole." />;
  return <DeadEnd title={`The ${thing} cannot be shown`} advice={sentence(error.message)}>{error.retryable && <TryAgain />}</DeadEnd>;
}
