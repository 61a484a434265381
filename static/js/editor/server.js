// Requests. Each either gives JSON or throws a Refusal, whose status is 0 if the server was not reached.

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const PATIENCE = 60_000;

async function request(url, options) {
  let response;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE) });
    if (response.ok) return await response.json();
  } catch {
    throw new Refusal(0, "The server cannot be reached.");
  }
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Refusal(response.status, plain ? await response.text() : "The server is not answering.");
}

export const get = (url, query = {}) => request(`${url}?${new URLSearchParams(query)}`);

export function post(url, body, options) {
  // Read each time: signing in again, in another tab, changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return request(url, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

// crypto.randomUUID is missing on a server without HTTPS.
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
