// Every form of a preview draws it anew, so each takes along the titles, ticks and details that have been given.

const choices = document.querySelector("form:has([name=with_choices])");

document.addEventListener("formdata", ({ target, formData }) => {
  if (choices && target !== choices) formData.set("choices", new URLSearchParams(new FormData(choices)).toString());
});
