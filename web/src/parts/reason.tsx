import { explain, nextStep } from "../text/explanations";
import { sentence } from "../text/format";
import { Notice } from "./layout";

/** A message of the server's, which puts commands between backticks. */
export function Message({ text }: { text: string }) {
  return <>{sentence(text).split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? <code>{piece}</code> : piece))}</>;
}

/** Whose turn it is, when there is no verdict. The server's own message may name settings that the reader cannot reach. */
export function NextStep({ code }: { code?: string | null }) {
  const step = code && nextStep(code);
  return step ? <p class="hint">{step}</p> : null;
}

/** Why a commit cannot be verified. */
export function Refusal({ code, message }: { code: string; message: string }) {
  return (
    <div role="alert">
      <Notice tone="doubt" title={explain(code)} code={code}>
        <p><Message text={message} /></p>
        <NextStep code={code} />
      </Notice>
    </div>
  );
}
