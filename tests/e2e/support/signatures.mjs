import assert from "node:assert/strict";
import { createHash, createPublicKey, verify } from "node:crypto";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

// RFC 8785 is JSON.stringify with sorted members, so this shares no code with the product.
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}

export function assertSigned(value, hash, signature, pem) {
  const bytes = Buffer.from(canonical(value));
  assert.equal(sha256(bytes), hash);
  assert.ok(verify(null, bytes, createPublicKey(pem), Buffer.from(signature, "base64")), "the signature holds");
}
