const domNode = document.getElementById("reference");

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": domNode.dataset.csrf } }),
});
