import { useEffect, useRef, useState } from "preact/hooks";
import { Route, Router, useLocation } from "preact-iso/router";
import { useServerEvent } from "./api/hooks";
import { ComparePage } from "./pages/compare";
import { DecisionPage } from "./pages/decision";
import { DecisionsPage } from "./pages/decisions";
import { EvidencePage } from "./pages/evidence";
import { HomePage } from "./pages/home";
import { JobPage } from "./pages/job";
import { ProofPage } from "./pages/proof";
import { ReceiptPage } from "./pages/receipt";
import { RunPage } from "./pages/run";
import { SignInPage } from "./pages/sign-in";
import { Footer, OutageBar, TopBar } from "./parts/frame";
import { DeadEnd, Unavailable } from "./parts/problem";
import { SessionContext, useRole } from "./session";

const UnknownPage = () => <DeadEnd title="No such page" advice="Nothing is at this address. Check that the link is whole." />;

/** The router throws on an escape that is cut short, as in a link that a mail program has broken. */
function isDecodable(path: string) {
  try {
    return Boolean(decodeURIComponent(path));
  } catch {
    return false;
  }
}

function Pages() {
  const { path } = useLocation();
  if (!isDecodable(path)) return <UnknownPage />;
  // The key gives each address a page of its own, so that nothing of one run shows under another's id.
  return (
    <Router key={path}>
      <Route path="/" component={HomePage} />
      <Route path="/runs/:id" component={RunPage} />
      <Route path="/receipts/:id" component={ReceiptPage} />
      <Route path="/proofs/:id" component={ProofPage} />
      <Route path="/compare/:baseline/:candidate" component={ComparePage} />
      <Route path="/reproducibility/:id" component={JobPage} />
      <Route path="/verify-evidence" component={EvidencePage} />
      <Route path="/decisions" component={DecisionsPage} />
      <Route path="/decisions/:id" component={DecisionPage} />
      <Route path="/sign-in" component={SignInPage} />
      <Route default component={UnknownPage} />
    </Router>
  );
}

function Session({ renew, wasTokenRefused }: { renew: () => void; wasTokenRefused: boolean }) {
  const { role, error } = useRole(renew);
  const { path, wasPush } = useLocation() as ReturnType<typeof useLocation> & { wasPush: boolean };
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!wasPush) return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);
  return (
    <SessionContext.Provider value={{ role, wasTokenRefused, renew }}>
      <TopBar />
      <OutageBar />
      <main id="main" ref={main} tabIndex={-1}>
        {role ? <Pages /> : <Unavailable thing="page" error={error} />}
      </main>
      <Footer />
    </SessionContext.Provider>
  );
}

export function App() {
  const [{ generation, wasTokenRefused }, setStart] = useState({ generation: 0, wasTokenRefused: false });
  const start = (isRefusal: boolean) => setStart((before) => ({ generation: before.generation + 1, wasTokenRefused: isRefusal }));
  useServerEvent("token-refused", () => start(true));
  return <Session key={generation} renew={() => start(false)} wasTokenRefused={wasTokenRefused} />;
}
