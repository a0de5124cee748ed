import type { SealCheck } from "../signature";
import { explain } from "../text/explanations";
import { Icon } from "./icon";
import { PageHead } from "./layout";
import { Banner } from "./verdict";

export function SealHolds({ keyId }: { keyId: string }) {
  return (
    <p class="seal">
      <Icon name="seal" />
      <span>
        <strong>Signature checked in this browser</strong> against the published key <code>{keyId}</code>
      </span>
    </p>
  );
}

/** Takes the whole page, since what is not signed says nothing. */
export function SealBroken({ kind, id, fault }: { kind: string; id: string; fault: NonNullable<SealCheck["fault"]> }) {
  return (
    <div class="stack">
      <PageHead kind={kind} title="This receipt cannot be trusted">
        <p class="meta"><code>{id}</code></p>
      </PageHead>
      <Banner word="NOT VALID" headline={explain(fault)} code={fault}>
        <p>This browser checked the signature and cannot confirm it, so the receipt's content is not shown. Tell the server's operator.</p>
      </Banner>
    </div>
  );
}
