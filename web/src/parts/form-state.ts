import { bytesToHex, randomBytes } from "@noble/hashes/utils";
import { useMemo, useState } from "preact/hooks";

/** What is typed into fields for names, and the attributes of each field. */
export function useFields<Typed extends Record<string, string>>(initial: Typed, onEdit: () => void) {
  const [typed, setTyped] = useState(initial);
  const field = (name: keyof Typed) => ({
    value: typed[name],
    spellcheck: false,
    autocapitalize: "off" as const,
    onInput(event: { currentTarget: HTMLInputElement }) {
      setTyped({ ...typed, [name]: event.currentTarget.value });
      onEdit();
    },
  });
  return { typed, field };
}

/** It stays while the request does, so that a second try after a lost answer finds what the first one made. */
export const useIdempotencyKey = (request: unknown[]) => useMemo(() => bytesToHex(randomBytes(16)), request);
