// Behaviour that every page shares, asked for by data attributes.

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

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeMenus();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
  if (target.matches("[data-ticks-all]")) {
    for (const box of document.getElementsByName(target.dataset.ticksAll)) box.checked = target.checked;
  }
});

const working = Object.assign(document.createElement("p"), { className: "notice toast", role: "status" });

document.addEventListener("submit", ({ target }) => {
  if (!target.dataset.working) return;
  working.textContent = target.dataset.working;
  document.querySelector("main").append(working);
});
addEventListener("pageshow", () => working.remove()); // Back brings a page as it was left

let failure;

function showFailure(event, message) {
  if (event.defaultPrevented) return;
  failure?.remove();
  failure = Object.assign(document.createElement("p"), { className: "notice error toast", role: "alert", textContent: message });
  failure.addEventListener("click", () => failure.remove());
  (document.querySelector("dialog[open]") ?? document.querySelector("main")).append(failure);
}

document.addEventListener("htmx:responseError", (event) => showFailure(event, event.detail.xhr.responseText.slice(0, 500)));
document.addEventListener("htmx:sendError", (event) => showFailure(event, "The server cannot be reached. Is alignui still running?"));
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.requestConfig.triggeringEvent?.isTrusted) failure?.remove();
});
