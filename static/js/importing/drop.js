// Files or folders dropped anywhere on the page, or chosen with the button, are sent at once, with progress.

const form = document.querySelector("[data-drop]");

async function filesIn(entry) {
  if (entry.isFile) return [{ path: entry.fullPath, file: await new Promise((...ends) => entry.file(...ends)) }];
  const reader = entry.createReader();
  const found = [];
  // A folder is read in batches, until an empty one comes.
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
  return found;
}

function complain(message) {
  Object.assign(form.querySelector("[data-refusal]"), { hidden: false, textContent: message }).scrollIntoView({ block: "nearest" });
  form.elements.files.value = "";
}

function refuse(message) {
  form.querySelector("[data-sending]").hidden = true;
  complain(message);
}

function send(chosen) {
  const sending = form.querySelector("[data-sending]");
  if (!sending.hidden) return complain("The files before these are still on their way. Add these when that is done.");
  const megabytes = (bytes) => Math.ceil(bytes / 1e6).toLocaleString("en");
  const size = chosen.reduce((sum, { file }) => sum + file.size, 0);
  const { mostBytes, mostFiles } = form.dataset;
  if (!chosen.length) return refuse("There are no files in that.");
  if (chosen.length > mostFiles) return refuse(`That is ${chosen.length} files, and the limit is ${mostFiles} at a time.`);
  if (size > mostBytes) {
    return refuse(`That is ${megabytes(size)} MB, and the limit is ${megabytes(mostBytes)} MB at a time. Add fewer files at once, or put them in a ZIP.`);
  }
  const body = new FormData(form);
  body.delete("files");
  for (const { path, file } of chosen) {
    body.append("files", file);
    body.append("paths", path);
  }
  const [bar, label] = sending.children;
  form.querySelector("[data-refusal]").hidden = true;
  sending.hidden = false;
  sending.scrollIntoView({ block: "nearest" });
  label.textContent = "Sending…";

  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.upload.onload = () => (label.textContent = "Reading…");
  request.onerror = () => refuse("The files did not arrive. Check that alignui is running, and try again.");
  request.onload = () => {
    const next = request.getResponseHeader("HX-Redirect");
    next ? location.assign(next) : refuse(request.responseText);
  };
  request.open("POST", form.action);
  request.setRequestHeader("HX-Request", "true"); // so that a refusal comes as plain text
  request.send(body);
}

const named = (file) => ({ path: file.name, file });

if (form) {
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  form.elements.files.addEventListener("change", ({ target }) => send([...target.files].map(named)));
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || form.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    form.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : named(item.getAsFile());
    });
    send((await Promise.all(found)).flat());
  });
}
