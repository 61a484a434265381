// Not a module: it must run before the first paint, or a dark page flashes white.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
