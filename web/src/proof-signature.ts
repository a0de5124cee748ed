import { concatBytes, utf8ToBytes } from "@noble/hashes/utils";
import { useMemo } from "preact/hooks";
import type { SignedProof } from "./api/proof-types";
import { fromBase64, isSignedBy, type SealFault, useKey } from "./signature";

const statementType = "application/vnd.in-toto+json";
const proofType = "urn:proofgate:proof:v1";

/** Nothing in it is known to be true. */
export interface Claim {
  keyId: string;
  signatures: string[];
  signedBytes: Uint8Array;
  isProof: boolean;
  proof: SignedProof;
}

/** Null for what is no DSSE envelope around a statement of ours. */
export function readClaim(attestation: string): Claim | null {
  try {
    const { payloadType, payload, signatures } = JSON.parse(attestation) as { payloadType: string; payload: string; signatures: { sig: string }[] };
    const bytes = fromBase64(payload);
    const { predicateType, predicate } = JSON.parse(new TextDecoder().decode(bytes)) as { predicateType: string; predicate: SignedProof };
    return {
      keyId: predicate.proofgate.receipt.keyId,
      signatures: signatures.map(({ sig }) => sig),
      // DSSE's pre-authentication encoding.
      signedBytes: concatBytes(utf8ToBytes(`DSSEv1 ${payloadType.length} ${payloadType} ${bytes.length} `), bytes),
      isProof: payloadType === statementType && predicateType === proofType,
      proof: predicate,
    };
  } catch {
    return null;
  }
}

type ProofCheck = { fault: SealFault } | { proof: SignedProof; publicKey: string };

/** Gives the proof only if it is the genuine one for `id`, under the key that the server publishes. Nothing until that is known. */
export function useProofCheck(id: string, claim: Claim): ProofCheck | undefined {
  const key = useKey(claim.keyId);
  return useMemo(() => {
    if (!key || "fault" in key) return key;
    if (!claim.signatures.some((signature) => isSignedBy(key.publicKey, signature, claim.signedBytes))) return { fault: "INVALID_SIGNATURE" };
    return claim.isProof && claim.proof.id === id.toLowerCase() ? { ...key, proof: claim.proof } : { fault: "ID_MISMATCH" };
  }, [id, claim, key]);
}
