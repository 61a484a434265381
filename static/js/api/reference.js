const domNode = document.getElementById("reference");

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": domNode.dataset.csrf } }),
});

// Swagger UI takes its dark colours from a class.
const [root, prefersDark] = [document.documentElement, matchMedia("(prefers-color-scheme: dark)")];
const follow = () => root.classList.toggle("dark-mode", root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);
prefersDark.addEventListener("change", follow);
new MutationObserver(follow).observe(root, { attributeFilter: ["data-theme"] });
follow();
