// WebCrypto is absent on a plain-HTTP origin other than localhost, so this is all in JavaScript.
import { hashes, verify } from "@noble/ed25519";
import { sha256, sha512 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import canonicalize from "canonicalize";
import { useMemo } from "preact/hooks";
import { path } from "./api/client";
import { useAnswer } from "./api/hooks";
import type { Sealed } from "./api/types";

hashes.sha512 = sha512 as typeof hashes.sha512;

const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

const canonicalBytes = (value: unknown) => utf8ToBytes(canonicalize(value) ?? "");

export const canonicalHash = (value: unknown) => bytesToHex(sha256(canonicalBytes(value)));

function isSignedBy(pem: string, signature: string, message: Uint8Array): boolean {
  try {
    // An Ed25519 key is the last 32 bytes of its PEM. The server's library is as strict as RFC 8032, and not ZIP 215.
    const key = fromBase64(pem.replace(/-----.+-----/g, "")).slice(-32);
    return verify(fromBase64(signature), message, key, { zip215: false });
  } catch {
    return false;
  }
}

type SealFault = "ID_MISMATCH" | "PAYLOAD_HASH_MISMATCH" | "UNKNOWN_KEY" | "INVALID_SIGNATURE";

function faultOf(id: string, { payload, payloadHash, signature }: Sealed<{ id: string }>, pem?: string): SealFault | null {
  if (canonicalHash(payload) !== payloadHash) return "PAYLOAD_HASH_MISMATCH";
  if (pem === undefined) return "UNKNOWN_KEY";
  if (!isSignedBy(pem, signature, canonicalBytes(payload))) return "INVALID_SIGNATURE";
  return payload.id === id.toLowerCase() ? null : "ID_MISMATCH";
}

export interface SealCheck {
  fault: SealFault | null;
  publicKey?: string;
}

/** Checks that this is the genuine receipt for `id`, under the key that the server publishes. Nothing until that is known. */
export function useSealCheck(id: string, sealed: Sealed<{ id: string }>): SealCheck | undefined {
  const { answer, error } = useAnswer<{ publicKey: string }>(path`/api/receipt-keys/${sealed.keyId}`);
  return useMemo(
    () => ((answer ?? error) ? { fault: faultOf(id, sealed, answer?.publicKey), publicKey: answer?.publicKey } : undefined),
    [id, sealed, answer, error],
  );
}
