// One message at a time in the page's corner. Its role is "status" for work under way, or "alert" for a failure.

let toast;

export function showToast(role, ...contents) {
  toast?.remove();
  toast = Object.assign(document.createElement("p"), { className: `notice toast ${role === "alert" ? "error" : ""}`, role });
  toast.append(...contents);
  toast.addEventListener("click", () => clearToast(role));
  (document.querySelector("dialog[open]") ?? document.querySelector("main")).append(toast);
}

export function clearToast(role) {
  if (toast?.role === role) toast.remove();
}
