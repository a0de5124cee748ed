import { forgetToken, storedToken } from "./token";

interface ErrorEnvelope {
  error?: { code: string; message: string; retryable: boolean; details?: { reason?: string; reasonCodes?: string[] } };
}

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when the server could not be reached. */
    readonly status = 0,
    readonly retryable = true,
    readonly reasonCodes: string[] = [],
  ) {
    super(message);
  }
}

/** Anything else that goes wrong on the way is a broken connection. */
export const asApiError = (error: unknown) =>
  error instanceof ApiError ? error : new ApiError("The server cannot be reached. Try again when it is back.");

export type ServerEvent = "answered" | "lost" | "token-refused" | "refused-without-token";
export const server = new EventTarget();
const announce = (event: ServerEvent) => server.dispatchEvent(new Event(event));

/** A path in which each value is one escaped segment: path`/api/runs/${id}`. */
export const path = (parts: TemplateStringsArray, ...values: string[]) => String.raw(parts, ...values.map(encodeURIComponent));

export function withQuery(base: string, query: Record<string, string | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [`${name}=${encodeURIComponent(value)}`] : []));
  return given.length > 0 ? `${base}?${given.join("&")}` : base;
}

/** By an error's finer reason or its code. The server's own words for these tell a program what to send. */
const wordsForPeople: Record<string, string> = {
  TOKEN_REQUIRED: "This takes an access token.",
  RUN_QUEUE_FULL: "The server's queue is full. Try again when a run has ended.",
  REQUEST_BODY_TOO_LARGE: "That is more than the server takes in one request. Shorten it.",
};

interface Options {
  method?: "POST";
  body?: BodyInit;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** In place of the stored one. */
  token?: string;
}

/** Resolves only to a successful response. Throws ApiError. */
export async function request(url: string, { token, headers, ...options }: Options = {}): Promise<Response> {
  const bearer = token ?? storedToken();
  const allHeaders = { ...headers, ...(bearer && { Authorization: `Bearer ${bearer}` }) };
  const response = await fetch(url, { ...options, headers: allHeaders }).catch(() => null);
  const envelope = response?.ok === false ? ((await response.json().catch(() => ({}))) as ErrorEnvelope) : {};
  if (response?.status === 413 && !envelope.error) throw new ApiError("A proxy refused a request of this size.", 413, false);
  // An error without our envelope is a proxy's, which says that the server behind it is away.
  if (!response || (!response.ok && !envelope.error)) {
    if (!options.signal?.aborted) announce("lost");
    throw asApiError(null);
  }
  announce("answered");
  if (!envelope.error) return response;

  const { code, message, retryable, details } = envelope.error;
  if (details?.reason === "TOKEN_INVALID" && bearer === storedToken()) {
    forgetToken();
    announce("token-refused");
  }
  if (!bearer && [401, 404].includes(response.status)) announce("refused-without-token");
  throw new ApiError(wordsForPeople[details?.reason ?? code] ?? message, response.status, retryable, details?.reasonCodes);
}

export const requestJson = async <Answer>(url: string, options?: Options) => (await (await request(url, options)).json()) as Answer;

export const post = <Answer>(url: string, body: object, headers?: Record<string, string>, signal?: AbortSignal) =>
  requestJson<Answer>(url, {
    method: "POST",
    body: JSON.stringify({ contractVersion: "1.1", ...body }),
    headers: { "Content-Type": "application/json", ...headers },
    signal,
  });

export const pause = (milliseconds: number) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Repeats the attempt, ever more slowly, while its failure may pass. */
export async function persist<Result>(attempt: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (let wait = 500; ; wait = Math.min(wait * 1.5, 5000)) {
    try {
      return await attempt();
    } catch (error) {
      const { retryable, status } = asApiError(error);
      // A 500 needs the operator, so the user has to see it.
      if (!retryable || status === 500) throw error;
    }
    await pause(wait);
    signal.throwIfAborted();
  }
}
