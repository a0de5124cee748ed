import type { ApiError } from "../api/client";
import { useSession } from "../session";
import { sentence } from "../text/format";
import { Loading, Notice, PageHead } from "./layout";
import { SignInForm } from "./sign-in-form";

export function ErrorNotice({ error }: { error?: ApiError }) {
  if (!error) return null;
  return (
    <div role="alert">
      <Notice tone="bad" title={sentence(error.message)} />
    </div>
  );
}

/** Asks the server anew for all that the page shows. */
export function TryAgain() {
  const { renew } = useSession();
  return <button type="button" class="button primary" onClick={renew}>Try again</button>;
}

export function DeadEnd({ title, advice, offersSignIn }: { title: string; advice: string; offersSignIn?: boolean }) {
  return (
    <div class="narrow stack">
      <PageHead title={title}>
        <p class="lead">{advice}</p>
      </PageHead>
      {offersSignIn ? <SignInForm /> : <p><a class="button" href="/">Back to the runs</a></p>}
    </div>
  );
}

/** Stands in for a page whose `thing` has not come, or will not. */
export function Unavailable({ thing, error }: { thing: string; error?: ApiError }) {
  const { isMember } = useSession();
  if (!error) return <Loading />;
  if (error.status === 401) return <DeadEnd title="Sign in" advice={`The ${thing} is private.`} offersSignIn />;
  if (error.status !== 404 && error.status !== 400) return <DeadEnd title={`The ${thing} cannot be shown`} advice={sentence(error.message)} />;
  const advice = `${sentence(error.message)} ${isMember ? "Check that the link is whole." : "If it is private, sign in to see it."}`;
  return <DeadEnd title={`No such ${thing}`} advice={advice} offersSignIn={!isMember} />;
}
