import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { persist, request } from "../api/client";
import { useServerEvent } from "../api/hooks";
import { forgetToken, storedToken } from "../api/token";
import { useSession, useSignInLink } from "../session";
import { Icon } from "./icon";

const sections = [
  { href: "/", name: "Runs", paths: /^\/($|runs|receipts|proofs|compare|reproducibility)/ },
  { href: "/decisions", name: "Decisions", paths: /^\/decisions/ },
  { href: "/verify-evidence", name: "Verify evidence", paths: /^\/verify-evidence/ },
];

function Account() {
  const { role, isMember, renew } = useSession();
  const signInLink = useSignInLink();
  const signOut = () => {
    forgetToken();
    // With it goes what was typed in this tab.
    sessionStorage.clear();
    renew();
  };
  if (!role) return null;
  if (!isMember) return <a class="button small" href={signInLink}>Sign in</a>;
  return storedToken() ? <button type="button" class="button small" onClick={signOut}>Sign out</button> : null;
}

export function TopBar() {
  const { path } = useLocation();
  return (
    <header class="top-bar">
      <a class="skip" href="#main">Skip to the content</a>
      <div class="top-row">
        <a class="brand" href="/">
          <Icon name="gate" />
          Proofgate
        </a>
        <nav aria-label="Sections">
          {sections.map(({ href, name, paths }) => (
            <a key={href} href={href} aria-current={paths.test(path) ? "page" : undefined}>{name}</a>
          ))}
        </nav>
        <Account />
      </div>
    </header>
  );
}

export function OutageBar() {
  const [isLost, setLost] = useState(false);
  useServerEvent("lost", () => setLost(true));
  useServerEvent("answered", () => setLost(false));
  // A page with nothing to ask would never learn that the server is back.
  useEffect(() => {
    const stop = new AbortController();
    if (isLost) persist(() => request("/health/live", { signal: stop.signal }), stop.signal).catch(() => undefined);
    return () => stop.abort();
  }, [isLost]);
  return (
    <div class="outage" role="alert">
      {isLost && (
        <p>
          <Icon name="doubt" /> The server cannot be reached. This page goes on by itself when it is back.
        </p>
      )}
    </div>
  );
}

export function Footer() {
  return (
    <footer class="footer">
      <span>A PASS says that the named checks passed. It is no security audit.</span>
      <nav aria-label="Documents">
        <a href="/openapi.json">API</a>
        <a href="/skill.md">For agents</a>
        <a href="/licences.txt">Licences</a>
      </nav>
    </footer>
  );
}
