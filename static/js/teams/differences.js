// A digit takes a version of the first difference in view, never of one that has been scrolled away.

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

function markKeyed() {
  const keyed = [...document.querySelectorAll(".difference kbd")].find(isInView)?.closest(".difference");
  for (const card of document.querySelectorAll(".difference")) card.classList.toggle("keyed", card === keyed);
}

for (const kind of ["scroll", "resize"]) addEventListener(kind, markKeyed);
markKeyed();

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // By its position too: Indic keyboard layouts have digits of their own.
  const isPressed = ({ textContent: digit }) => digit === event.key || `Digit${digit}` === event.code;
  [...document.querySelectorAll(".keyed kbd")].find(isPressed)?.closest("button").click();
});
