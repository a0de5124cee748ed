import { useRef, useState } from "preact/hooks";
import { request } from "../api/client";
import { useAction } from "../api/hooks";
import { sentence } from "../text/format";
import { Icon } from "./icon";

interface DownloadProps {
  label: string;
  fileName: string;
  /** A path on the server, or the content itself. */
  from: string | Blob;
}

/** A plain link could not send the token. */
export function Download({ label, fileName, from }: DownloadProps) {
  const { run, isBusy, error } = useAction();
  const save = async () => {
    const href = URL.createObjectURL(from instanceof Blob ? from : await (await request(from)).blob());
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <>
      <button type="button" class="button" aria-label={`Download ${label}`} onClick={() => run(save)}>
        <Icon name={isBusy ? "running" : "download"} />
        {label}
      </button>
      {error && <p class="field-error" role="alert"><Icon name="bad" /> {sentence(error.message)}</p>}
    </>
  );
}

export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = () => {
    field.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- navigator.clipboard is absent on plain-HTTP origins
    setCopied(document.execCommand("copy"));
    setTimeout(() => setCopied(false), 2000);
  };
  return (
    <div class="copyable">
      <input ref={field} readOnly aria-label={label} value={text} />
      <button type="button" class="button" aria-live="polite" onClick={copy}>
        <Icon name={isCopied ? "tick" : "copy"} />
        {isCopied ? "Copied" : "Copy"}
        <span class="unseen"> {label}</span>
      </button>
    </div>
  );
}
