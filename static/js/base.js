// Behaviour that every page shares, asked for by data attributes.

import { clearToast, showToast } from "./toast.js";

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu === except;
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest("details.menu"));
  if (target.closest("[data-switch-theme]")) switchTheme();
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
});

// The second click of a double click would land on whatever the first one's answer has put under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button[hx-post], form[hx-post] button, form[method=post] button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeMenus();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
  if (target.matches("[data-ticks-all]")) {
    for (const box of document.getElementsByName(target.dataset.ticksAll)) box.checked = target.checked;
  }
});

addEventListener("submit", ({ target, defaultPrevented }) => {
  if (target.dataset.working && !defaultPrevented) showToast("status", target.dataset.working);
});

// After Back, a page shows what is stored now. So it is never the copy that the browser kept…
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// …and a field that chooses what the page shows is never refilled by the browser, which would leave the two at odds.
htmx.onLoad((content) => {
  for (const form of content.querySelectorAll("form[hx-get], form[hx-trigger], form[role=search], form:has([data-submits])")) {
    form.autocomplete = "off";
  }
});

// For figures that work in another tab or window may have changed.
addEventListener("focus", () => document.body.dispatchEvent(new Event("tabShown")));

const showFailure = (event, message) => event.defaultPrevented || showToast("alert", message);

document.addEventListener("htmx:responseError", (event) => showFailure(event, event.detail.xhr.responseText.slice(0, 500)));
document.addEventListener("htmx:sendError", (event) => showFailure(event, "The server cannot be reached. Is alignui still running?"));
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.requestConfig.triggeringEvent?.isTrusted) clearToast("alert");
});
