import { type SealCheck, wordForFault } from "../signature";
import { explain } from "../text/explanations";
import { Icon } from "./icon";
import { PageHead } from "./layout";
import { TryAgain } from "./problem";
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
export function SealBroken({ kind, thing = "receipt", id, fault }: { kind: string; thing?: string; id: string; fault: NonNullable<SealCheck["fault"]> }) {
  const isUnchecked = fault === "KEY_UNAVAILABLE";
  return (
    <div class="stack">
      <PageHead kind={kind} title={isUnchecked ? "The signature is not checked yet" : `This ${thing} cannot be trusted`}>
        <p class="meta"><code>{id}</code></p>
      </PageHead>
      <Banner word={wordForFault(fault)} headline={explain(fault)} code={fault} actions={isUnchecked && <TryAgain />}>
        <p>
          {isUnchecked
            ? `This says nothing against the ${thing}. Its content is shown once this browser has checked the signature.`
            : `This browser checked the signature and cannot confirm it, so the ${thing}'s content is not shown. Tell the server's operator.`}
        </p>
      </Banner>
    </div>
  );
}
