// Saves reloads, highlights evidence and uploads a resume. The server renders and escapes every page.

const TYPING_PAUSE_MS = 200;

/** Counts requests, so that a slow answer cannot replace a later one. */
let latest = 0;
let typing = 0;

/**
 * The page at `url`; throws with the server's own words if it failed.
 * @param {string} url
 * @param {RequestInit} [request]
 * @returns {Promise<{page: Document, url: string}>}
 */
async function load(url, request) {
  const reply = await fetch(url, request).catch(() => {
    throw new Error("The dashboard does not answer. Is `jobfit dashboard` still running?");
  });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!reply.ok) throw new Error((page.getElementById("problem") ?? page.body).textContent ?? reply.statusText);
  return { page, url: reply.url };
}

/**
 * Says `text` just after `place`, in place of what was said there before.
 * @param {Element} place
 * @param {string} text
 * @param {boolean} isProblem
 */
function say(place, text, isProblem) {
  document.getElementById("said")?.remove();
  const line = Object.assign(document.createElement("p"), { id: "said", textContent: text });
  line.className = isProblem ? "notice warning" : "notice";
  line.role = isProblem ? "alert" : "status";
  place.after(line);
}

/**
 * Shows the answer to a request in place of this page. After a failure, what was typed is still there.
 * @param {Element} origin Where to report a failure.
 * @param {string} target
 * @param {RequestInit} [request]
 * @param {string} [focusId]
 * @returns {Promise<void>}
 */
async function swap(origin, target, request, focusId) {
  const turn = ++latest;
  try {
    const { page, url } = await load(target, request);
    if (turn !== latest) return;
    const isAnotherPage = new URL(url).pathname !== location.pathname;
    const focused = focusId ?? document.activeElement?.id ?? "";
    // The field that is being typed in has moved on since the request.
    const search = document.getElementById("search");
    if (search && focused === "search") page.getElementById("search")?.replaceWith(search);
    for (const id of ["main", "toast"]) {
      document.getElementById(id)?.replaceChildren(...(page.getElementById(id)?.childNodes ?? []));
    }
    document.querySelector(".top nav")?.replaceWith(page.querySelector(".top nav") ?? "");
    document.title = page.title;
    history[isAnotherPage ? "pushState" : "replaceState"](null, "", url);
    const next = isAnotherPage || focused === "judge" ? null : document.getElementById(focused);
    (next ?? document.getElementById("main"))?.focus({ preventScroll: true });
    if (isAnotherPage || focused === "judge") scrollTo(0, 0);
  } catch (failure) {
    say(origin, failure instanceof Error ? failure.message : String(failure), true);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {Promise<void>}
 */
async function submit(form, button) {
  const fields = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  if (form.method !== "post") return swap(form, `${form.action}?${fields}`);
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const end = form.lastElementChild ?? form;
  if (form.dataset.busy) say(end, form.dataset.busy, false);
  const opener = form.closest(".update")?.querySelector("summary") ?? button;
  await swap(end, form.action, { method: "POST", body: fields }, opener?.id);
  form.ariaBusy = null;
}

/** @param {File | undefined} file */
function upload(file) {
  const zone = document.querySelector(".drop");
  if (!file || !zone) return;
  say(zone, `Reading ${file.name}…`, false);
  void swap(zone, `/resume?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file }, "next");
}

function highlightEvidence() {
  const chosen = document.querySelector(".requirement[open]")?.getAttribute("data-number");
  for (const mark of document.querySelectorAll("mark")) {
    mark.classList.toggle("chosen", mark.matches(`[data-shows~="${chosen}"]`));
  }
  const first = document.querySelector("mark.chosen");
  const pane = first?.closest(".resume");
  // Only the pane scrolls, so that the requirement stays in view.
  if (first instanceof HTMLElement && pane) pane.scrollTo({ top: first.offsetTop - pane.clientHeight / 4 });
}

/** @param {HTMLElement} slot A part of the page that is slow to make. */
async function fill(slot) {
  try {
    const { page } = await load(slot.dataset.from ?? "");
    slot.replaceChildren(...(page.getElementById(slot.id)?.childNodes ?? []));
  } catch (failure) {
    if (slot.lastElementChild && failure instanceof Error) slot.lastElementChild.textContent = failure.message;
  }
}

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement) void submit(event.target, event.submitter);
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[data-in-place]") : null;
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void swap(link, link.href, undefined, link.id);
});

addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.type === "file") {
    upload(target.files?.[0]);
    // Or choosing the same file again, once it is corrected, would be no change.
    target.value = "";
  } else if (target.type === "search") {
    clearTimeout(typing);
    typing = setTimeout(() => target.form?.requestSubmit(), TYPING_PAUSE_MS);
  }
});

addEventListener("keydown", ({ key }) => {
  const open = document.querySelector(".update[open]");
  if (key !== "Escape" || !(open instanceof HTMLDetailsElement)) return;
  open.open = false;
  open.querySelector("summary")?.focus();
});

addEventListener("dragover", (event) => {
  if (document.querySelector(".drop") && event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  if (!document.querySelector(".drop") || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  upload(event.dataTransfer.files[0]);
});

addEventListener("toggle", highlightEvidence, { capture: true });
addEventListener("popstate", () => location.hash === "#main" || location.reload());

for (const slot of document.querySelectorAll("section[data-from]")) {
  if (slot instanceof HTMLElement) void fill(slot);
}
