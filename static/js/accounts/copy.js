const link = document.getElementById("link");
const button = document.getElementById("copy");

button.addEventListener("click", () => {
  link.select();
  // The clipboard API is missing without HTTPS, which a lab's own network often lacks.
  button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
});
