// A form leaves the page only if the server is there and its person is still signed in.
// Otherwise it stays as it was filled in, chosen files included, to be sent again.

import { showToast } from "./toast.js";

const page = document.querySelector("script[data-session]").dataset;
const PATIENCE = 30_000;
const KEPT = "Nothing was sent, and what you filled in is still here.";

const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
let cookieOfTokens = csrfCookie();
let [asking, cleared] = [false, null];

/** Signing in again voids the page's tokens. Others are kept: the server knows a repeated form by its token. */
function renewTokens(token) {
  if (cookieOfTokens === csrfCookie()) return;
  cookieOfTokens = csrfCookie();
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
  document.body.setAttribute("hx-headers", JSON.stringify({ "X-CSRFToken": token }));
}

/** What stands in the way of sending, as the parts of a message; or null. */
async function obstacle(form) {
  const session = await fetch(page.session, { signal: AbortSignal.timeout(PATIENCE) })
    .then((response) => response.json())
    .catch(() => null);
  if (!session) return [`The server cannot be reached. ${KEPT} Try again when alignui is running.`];
  if (form?.matches("[data-for-anyone]")) {
    renewTokens(session.token);
    return null;
  }
  if (!session.user) {
    const signIn = Object.assign(document.createElement("a"), { href: page.signIn, target: "_blank" });
    signIn.append("Sign in");
    return [`You have been signed out. ${KEPT} `, signIn, " in a new tab, then come back and send it again."];
  }
  if (session.user !== Number(page.user)) return [`Someone else has signed in since this page was opened. ${KEPT}`];
  renewTokens(session.token);
  return null;
}

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method !== "post" || form === cleared || form.matches("[data-signs-out]")) return;
  event.preventDefault();
  if (asking) return;
  asking = true;
  const message = await obstacle(form);
  asking = false;
  if (message) return showToast("alert", ...message);
  cleared = form;
  try {
    form.requestSubmit(submitter);
  } finally {
    cleared = null;
  }
});

document.body.addEventListener("tabShown", () => cookieOfTokens === csrfCookie() || obstacle());
