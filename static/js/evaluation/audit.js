// The next link can load between the two clicks of a double click. The second must not judge a link that nobody has read.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[name=verdict]")) event.preventDefault();
});
