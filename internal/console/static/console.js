// What every page shares: requests, forms, jobs and messages.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// element makes an element. Its children are nodes or text, and never markup.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children);
  return made;
}

// Refusal is the console's reason for saying no, with the input at fault if there is one.
export class Refusal extends Error {
  constructor({ error, field }) {
    super(error);
    this.field = field;
  }
}

async function request(address, options) {
  let reply;
  try {
    reply = await fetch(address, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Refusal({ error: "Pedal does not answer. If it was closed, start it again." });
  }
  const isJSON = reply.headers.get("Content-Type") === "application/json";
  const body = isJSON ? await reply.json() : { error: await reply.text() };
  if (!reply.ok) throw new Refusal(body);
  return body;
}

export const get = (address, options) => request(address, options);

// post sends FormData and URLSearchParams as a form, and anything else as JSON.
export function post(address, body = new URLSearchParams(), options = {}) {
  const isForm = body instanceof FormData || body instanceof URLSearchParams;
  return request(address, { method: "POST", body: isForm ? body : JSON.stringify(body), ...options });
}

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// clock writes seconds as m:ss.
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

let toastTimer;

// say shows a message for long enough to read it. kind is "" or "bad".
export function say(message, kind = "") {
  const toast = $("#toast");
  toast.textContent = message;
  toast.className = kind;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.classList.add("faded"), 3000 + 50 * message.length);
}

// confirmed asks before what cannot be undone. Unlike confirm(), it leaves the pause key working.
export function confirmed(question, verb = "Yes") {
  const dialog = element("dialog", { "aria-label": question },
    element("form", { method: "dialog" }, element("p", {}, question),
      element("div", { class: "row" },
        element("button", { value: "yes", class: "primary" }, verb),
        element("button", { value: "", autofocus: true }, "Cancel"))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => {
    dialog.remove();
    answer(dialog.returnValue === "yes");
  }));
}

// finished waits for the job that a reply names, showing its progress in place.
export async function finished(reply, place) {
  if (!reply.job) return reply;
  const doing = element("span", { role: "status" });
  const cancel = element("button", { type: "button", class: "small", onclick: () => post(`/jobs/${reply.job}/cancel`) }, "Cancel");
  const working = element("div", { class: "working notice" }, doing, cancel, element("progress", { "aria-label": "Working" }));
  place.append(working);
  working.scrollIntoView({ block: "nearest" });
  try {
    for (;; await sleep(200)) {
      const job = await get(`/jobs/${reply.job}`);
      if (job.refused) throw new Refusal(job.refused);
      if (job.done) return job.done;
      doing.textContent = job.progress;
    }
  } finally {
    working.remove();
  }
}

// follow does what a reply asks: saves a file, says something, goes somewhere.
export function follow(reply) {
  if (reply.file) element("a", { href: reply.file, download: true }).click();
  if (reply.stay) return reply.say && say(reply.say);
  if (reply.say) sessionStorage.setItem("say", reply.say);
  if (reply.go) location.assign(reply.go);
  else location.reload();
}

function showRefusal(form, refusal) {
  const notice = element("p", { class: "refusal notice bad", role: "alert" }, refusal.message);
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  const input = refusal.field && form.elements.namedItem(refusal.field);
  if (!(input instanceof Element)) return;
  input.closest("details")?.setAttribute("open", "");
  input.setAttribute("aria-invalid", "true");
  input.focus();
}

// Forms are sent from here, so that a refused one is still on the page as it was typed.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !await confirmed(question, submitter?.textContent)) return;
  $(".refusal", form)?.remove();
  for (const input of $$("[aria-invalid]", form)) input.removeAttribute("aria-invalid");
  form.ariaBusy = "true";
  try {
    const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const reply = await finished(await post(address, new FormData(form, submitter)), form);
    if (form.dispatchEvent(new CustomEvent("done", { detail: reply, cancelable: true }))) follow(reply);
  } catch (refusal) {
    showRefusal(form, refusal);
  } finally {
    form.ariaBusy = null;
  }
});

// A file may be dropped anywhere on a form that takes one.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const input = event.target.closest("form")?.querySelector("[type=file]") ?? $("[type=file]");
    if (type !== "drop" || !input) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// A button with data-opens shows that dialog, and its other data go into the dialog's inputs.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-at-once] [type=file]")) target.value = ""; // or the same file, mended, would be no change
  target.closest("[data-closes]")?.closest("dialog").close();
  const { opens, ...values } = target.closest("[data-opens]")?.dataset ?? {};
  if (!opens) return;
  const dialog = document.getElementById(opens);
  for (const [name, value] of Object.entries(values)) $("form", dialog).elements[name].value = value;
  $(".refusal", dialog)?.remove();
  dialog.showModal();
});

document.addEventListener("change", ({ target }) => target.closest("form[data-at-once]")?.requestSubmit());

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

document.addEventListener("input", ({ target }) => {
  if (target.matches(".dial input")) target.nextElementSibling.textContent = target.value;
  if (!target.dataset.filters) return;
  const words = folded(target.value).split(/\s+/);
  for (const item of $$(target.dataset.filters)) item.hidden = !words.every((word) => folded(item.textContent).includes(word));
});
for (const dial of $$(".dial input")) dial.nextElementSibling.textContent = dial.value;

// A page that the browser kept would show an erased patient, or a plan that has moved on.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const address = new URL(location);
if (address.searchParams.has("key")) {
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}
if (sessionStorage.getItem("say")) say(sessionStorage.getItem("say"));
sessionStorage.removeItem("say");
