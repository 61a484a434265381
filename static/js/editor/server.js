// Requests. Each either gives the answer or throws a Refusal, whose status is 0 if the server was not reached.

export class Refusal extends Error {
  /** `successor` is the address of what has taken the place of a thing that is gone. */
  constructor(status, message, successor) {
    super(message);
    Object.assign(this, { status, successor });
  }
}

const PATIENCE = 60_000;
let reachable = new AbortController();

/** While the server is known to be away, requests fail at once, so that none is answered minutes later. */
export function setReachable(value) {
  if (!value) reachable.abort();
  else if (reachable.signal.aborted) reachable = new AbortController();
}

/** A request with a `signal` of its own is tried in any case. */
export async function request(url, { read = "json", headers, signal, ...options } = {}) {
  signal ??= AbortSignal.any([reachable.signal, AbortSignal.timeout(PATIENCE)]);
  // Read each time: signing in again, in another tab, changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  headers = { "X-Requested-With": "fetch", "X-CSRFToken": token, ...headers };
  let [response, message] = [null, "The server is not answering."];
  try {
    response = await fetch(url, { ...options, headers, signal });
    if (response.ok) return await response[read]();
    if (response.headers.get("Content-Type")?.startsWith("text/plain")) message = await response.text();
  } catch {
    throw new Refusal(0, "The server cannot be reached.");
  }
  const successor = response.headers.get("Link")?.match(/<(.*?)>; rel="successor-version"/)?.[1];
  throw new Refusal(response.status, message, successor);
}

export const get = (url, query = {}, options = {}) => request(`${url}?${new URLSearchParams(query)}`, options);

export function post(url, body, { headers, ...options } = {}) {
  headers = { "Content-Type": "application/json", ...headers };
  return request(url, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

/** Options for a request that is tried in any case, and is refused if someone else has signed in meanwhile. */
export const asUser = (user, patience) => ({ headers: { "X-User-Id": user }, signal: AbortSignal.timeout(patience) });

// crypto.randomUUID is missing on a server without HTTPS.
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
