// WebCrypto is absent on a plain-HTTP origin other than localhost, so this is all in JavaScript.
import { hashes, verify } from "@noble/ed25519";
import { sha256, sha512 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import canonicalize from "canonicalize";
import { useEffect, useMemo, useState } from "preact/hooks";
import { asApiError, path, persist, requestJson } from "./api/client";
import type { Sealed } from "./api/types";

hashes.sha512 = sha512 as typeof hashes.sha512;

export const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

const canonicalBytes = (value: unknown) => utf8ToBytes(canonicalize(value) ?? "");

export const canonicalHash = (value: unknown) => bytesToHex(sha256(canonicalBytes(value)));

export function isSignedBy(pem: string, signature: string, message: Uint8Array): boolean {
  try {
    // An Ed25519 key is the last 32 bytes of its PEM. The server's library is as strict as RFC 8032, and not ZIP 215.
    const key = fromBase64(pem.replace(/-----.+-----/g, "")).slice(-32);
    return verify(fromBase64(signature), message, key, { zip215: false });
  } catch {
    return false;
  }
}

/** KEY_UNAVAILABLE says nothing against the receipt, and nothing for it. */
export type SealFault = "INVALID_ATTESTATION" | "ID_MISMATCH" | "PAYLOAD_HASH_MISMATCH" | "UNKNOWN_KEY" | "INVALID_SIGNATURE" | "KEY_UNAVAILABLE";

export const wordForFault = (fault: SealFault) => (fault === "KEY_UNAVAILABLE" ? "NOT CHECKED" : "NOT VALID");

type KeyLookup = { publicKey: string } | { fault: "UNKNOWN_KEY" | "KEY_UNAVAILABLE" };

const longestWaitForKey = 10_000;

/** Tells each attempt's failure at once, and goes on trying while that may pass. */
export function useKey(keyId: string): KeyLookup | undefined {
  const [found, setFound] = useState<{ keyId: string; lookup: KeyLookup }>();
  useEffect(() => {
    const stop = new AbortController();
    const tell = (lookup: KeyLookup) => stop.signal.aborted || setFound({ keyId, lookup });
    const attempt = async () => {
      const silence = new AbortController();
      const timer = setTimeout(() => silence.abort(), longestWaitForKey);
      try {
        const signal = AbortSignal.any([stop.signal, silence.signal]);
        const { publicKey } = await requestJson<{ publicKey?: string }>(path`/api/receipt-keys/${keyId}`, { signal });
        tell(publicKey ? { publicKey } : { fault: "KEY_UNAVAILABLE" });
      } catch (error) {
        tell({ fault: [400, 404].includes(asApiError(error).status) ? "UNKNOWN_KEY" : "KEY_UNAVAILABLE" });
        throw error;
      } finally {
        clearTimeout(timer);
      }
    };
    persist(attempt, stop.signal).catch(() => undefined);
    return () => stop.abort();
  }, [keyId]);
  return found?.keyId === keyId ? found.lookup : undefined;
}

export interface SealCheck {
  fault: SealFault | null;
  publicKey?: string;
}

function checkSeal(id: string, { payload, payloadHash, signature }: Sealed<{ id: string }>, key: KeyLookup): SealCheck {
  if (canonicalHash(payload) !== payloadHash) return { fault: "PAYLOAD_HASH_MISMATCH" };
  if ("fault" in key) return key;
  if (!isSignedBy(key.publicKey, signature, canonicalBytes(payload))) return { fault: "INVALID_SIGNATURE" };
  return { ...key, fault: payload.id === id.toLowerCase() ? null : "ID_MISMATCH" };
}

/** Checks that this is the genuine receipt for `id`, under the key that the server publishes. Nothing until that is known. */
export function useSealCheck(id: string, sealed: Sealed<{ id: string }>): SealCheck | undefined {
  const key = useKey(sealed.keyId);
  return useMemo(() => key && checkSeal(id, sealed, key), [id, sealed, key]);
}
