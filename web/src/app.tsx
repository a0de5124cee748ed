import { useEffect, useRef, useState } from "preact/hooks";
import { Route, Router, useLocation } from "preact-iso/router";
import { useAnswer, useServerEvent } from "./api/hooks";
import type { Role } from "./api/types";
import { ComparePage } from "./pages/compare";
import { DecisionPage } from "./pages/decision";
import { DecisionsPage } from "./pages/decisions";
import { EvidencePage } from "./pages/evidence";
import { HomePage } from "./pages/home";
import { JobPage } from "./pages/job";
import { ReceiptPage } from "./pages/receipt";
import { RunPage } from "./pages/run";
import { SignInPage } from "./pages/sign-in";
import { Footer, OutageBar, TopBar } from "./parts/frame";
import { DeadEnd, Unavailable } from "./parts/problem";
import { SessionContext } from "./session";

const UnknownPage = () => <DeadEnd title="No such page" advice="Nothing is at this address. Check that the link is whole." />;

function Pages() {
  const { path } = useLocation();
  // The key gives each address a page of its own, so that nothing of one run shows under another's id.
  return (
    <Router key={path}>
      <Route path="/" component={HomePage} />
      <Route path="/runs/:id" component={RunPage} />
      <Route path="/receipts/:id" component={ReceiptPage} />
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

function Session({ renew }: { renew: () => void }) {
  const { answer, error } = useAnswer<{ role: Role }>("/api/session");
  const { path, wasPush } = useLocation() as ReturnType<typeof useLocation> & { wasPush: boolean };
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!wasPush) return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);
  return (
    <SessionContext.Provider value={{ role: answer?.role, renew }}>
      <TopBar />
      <OutageBar />
      <main id="main" ref={main} tabIndex={-1}>
        {answer ? <Pages /> : <Unavailable thing="page" error={error} />}
      </main>
      <Footer />
    </SessionContext.Provider>
  );
}

export function App() {
  const [generation, setGeneration] = useState(0);
  const renew = () => setGeneration((before) => before + 1);
  useServerEvent("token-refused", renew);
  return <Session key={generation} renew={renew} />;
}
