// A digit takes that person's version of the first difference on the page.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const keys = [...document.querySelectorAll(".difference kbd")];
  keys.find((key) => key.textContent === event.key)?.closest("button").click();
});
