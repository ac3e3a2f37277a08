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

// Question is for a search whose words may change before it is answered. Asking
// again, or withdrawing, makes the earlier answer an AbortError, so it is never shown.
export class Question {
  #asking = new AbortController();

  withdraw() { this.#asking.abort(); }

  ask(address, body) {
    this.withdraw();
    this.#asking = new AbortController();
    return post(address, body, { signal: this.#asking.signal });
  }
}

// freshPage is this page, or another, as the console would show it now.
export const freshPage = async (address = location.href) => new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// clock writes seconds as m:ss, rounded as in the report.
export function clock(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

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

// shownIn is a form, or else the top of the page if the form is gone or out of sight.
const shownIn = (form) => form.checkVisibility() ? form : $(".heading");

// finished waits for the job that a reply names, showing its progress in place.
export async function finished(reply, place) {
  if (!reply.job) return reply;
  const doing = element("span", { role: "status" });
  const cancel = element("button", { type: "button", class: "small", onclick: () => post(`/jobs/${reply.job}/cancel`) }, "Cancel");
  const working = element("div", { class: "working notice" }, doing, cancel, element("progress", { "aria-label": "Working" }));
  shownIn(place).append(working);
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

let leaving = false; // another page is on its way, and this one's forms are out of date

// follow does what a reply asks: saves a file, says something, goes somewhere.
export function follow(reply) {
  if (reply.file) element("a", { href: reply.file, download: true }).click();
  if (reply.stay) return reply.say && say(reply.say);
  if (reply.say) sessionStorage.setItem("say", reply.say);
  leave();
  if (reply.go) location.assign(reply.go);
  else location.reload();
}

function leave() {
  const patience = 10_000; // ms, in case the browser's Stop keeps this page
  leaving = true;
  setTimeout(() => leaving = false, patience);
}

function showRefusal(form, refusal) {
  const notice = element("p", { class: "refusal notice bad", role: "alert" }, refusal.message);
  $(":scope > .refusal", shownIn(form))?.remove();
  shownIn(form).append(notice);
  notice.scrollIntoView({ block: "nearest" });
  const input = refusal.field && form.elements.namedItem(refusal.field);
  if (!(input instanceof Element)) return;
  input.closest("details")?.setAttribute("open", "");
  input.setAttribute("aria-invalid", "true");
  input.focus();
}

// Edits, which are forms with a version, go one at a time. Each takes the version that the last one made.
const edits = { last: Promise.resolve(), waiting: 0, newer: new Map() };

function sendInTurn(data, send) {
  edits.waiting++;
  const sent = edits.last.then(async () => {
    const shown = data.get("version"), version = edits.newer.get(shown) ?? shown;
    data.set("version", version);
    const reply = await send();
    if (!reply.version) return reply;
    for (const [old, newer] of edits.newer) if (newer === version) edits.newer.set(old, reply.version);
    edits.newer.set(version, reply.version);
    return reply;
  }).finally(() => edits.waiting--);
  edits.last = sent.catch(() => {});
  return sent;
}

const underWay = new Map(); // for each form, what it has sent and is waiting on

// conclude keeps a form busy until its reply comes, and then acts on that.
async function conclude(form, { submitter, address, content = "[]" }, replied) {
  const waiting = underWay.get(form) ?? underWay.set(form, new Set()).get(form);
  waiting.add(address + content);
  form.ariaBusy = "true";
  try {
    const reply = await replied;
    form.dispatchEvent(new CustomEvent("sent", { detail: content, bubbles: true }));
    const done = Object.assign(new CustomEvent("done", { detail: reply, cancelable: true }), { submitter });
    // Leaving the page would lose the edits that wait their turn. The last of them leaves it.
    if ((form.isConnected ? form : $("main")).dispatchEvent(done)) follow({ ...reply, stay: reply.stay || edits.waiting > 0 });
  } catch (refusal) {
    showRefusal(form, refusal);
  } finally {
    waiting.delete(address + content);
    if (!waiting.size) form.ariaBusy = null;
  }
}

// Forms are sent from here, so that a refused one is still on the page as it was typed.
// A form's own script may set form.prepare, to complete the data just before they go.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event, method = form.getAttribute("method");
  if (event.defaultPrevented) return;
  if (method === "get") leave();
  if (method !== "post") return;
  event.preventDefault();
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !form.ariaBusy && !await confirmed(question, submitter?.textContent)) return;
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action"), data = new FormData(form, submitter);
  const content = JSON.stringify([...data]), isEdit = data.has("version");
  // A busy form takes only another edit, and never the same one twice, unless it has data-repeats.
  const isEcho = underWay.get(form)?.has(address + content) && !form.matches("[data-repeats]");
  if (leaving || form.ariaBusy && (!isEdit || question || isEcho)) return;
  for (const notice of [$(".refusal", form), $(".heading > .refusal")]) notice?.remove();
  for (const input of $$("[aria-invalid]", form)) input.removeAttribute("aria-invalid");
  const send = async () => {
    await form.prepare?.(data);
    return finished(await post(address, data), form);
  };
  conclude(form, { submitter, address, content }, isEdit ? sendInTurn(data, send) : send());
});

// A job outlives its page. Whichever page next shows its form takes it up.
async function resumeJobs() {
  const forms = $$("form[method=post]");
  const resolved = (address) => new URL(address, location).href;
  for (const job of forms.length ? await get("/jobs").catch(() => []) : []) {
    const form = forms.find((form) => resolved(form.getAttribute("action")) === resolved(job.form));
    if (!form || form.ariaBusy) continue;
    // One that ended meanwhile is reported, but leads nowhere: the therapist has moved on.
    conclude(form, { address: job.form }, finished(job, form).then((reply) => job.done ? { ...reply, go: "" } : reply));
  }
}

// The second click of a double click does not send a form, give an order, add a thing or save a file again,
// nor press whatever the first has brought under the pointer. Pause is always heard.
let firstClicked;
addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (event.detail === 1) firstClicked = control;
  if (event.detail <= 1 || !control || control.id === "pause") return;
  if (control === firstClicked && !control.matches("form:not([data-repeats]) button:not([type=button]), [data-order], [data-add], [data-single], [download]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

// A file may be dropped anywhere on a form that takes one. If it takes two, each has a box.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const input = event.target.closest(".drop")?.querySelector("[type=file]") ?? event.target.closest("form")?.querySelector("[type=file]") ?? $("[type=file]");
    if (type !== "drop" || !input) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// A button with data-opens shows that dialog, under any data-title. Its other data go into the dialog's inputs.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-at-once] [type=file]")) target.value = ""; // or the same file, mended, would be no change
  target.closest("[data-closes]")?.closest("dialog").close();
  const { opens, title, ...values } = target.closest("[data-opens]")?.dataset ?? {};
  if (!opens) return;
  const dialog = document.getElementById(opens);
  if (title) $("h2", dialog).textContent = title;
  for (const [name, value] of Object.entries(values)) $("form", dialog).elements[name].value = value;
  $(".refusal", dialog)?.remove();
  dialog.showModal();
});

document.addEventListener("change", ({ target }) => target.closest("form[data-at-once]")?.requestSubmit());

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// autoOf is the box that leaves a dial alone, if it has one. Auto is no place on the dial, whose lowest must be its gentlest.
export const autoOf = (dial) => dial.closest(".with-auto")?.querySelector("[type=checkbox]");

function showReading(dial) {
  dial.nextElementSibling.textContent = autoOf(dial)?.checked ? "–" : dial.value;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".with-auto .dial input")) autoOf(target).checked = false;
  const row = target.closest(".dial, .with-auto");
  if (row) showReading($("[type=range]", row));
  if (!target.dataset.filters) return;
  const words = folded(target.value).split(/\s+/);
  for (const item of $$(target.dataset.filters)) item.hidden = !words.every((word) => folded(item.textContent).includes(word));
});
$$(".dial input").forEach(showReading);

// A page that the browser kept would show an erased patient, or a plan that has moved on.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Nor may Back refill a form with what was sent: that would pass for a new choice, or for an unsaved one.
for (const form of $$("form[data-at-once], form[method=post]")) form.autocomplete = "off";

const address = new URL(location);
if (address.searchParams.has("key")) {
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}
if (sessionStorage.getItem("say")) say(sessionStorage.getItem("say"));
sessionStorage.removeItem("say");
resumeJobs();
