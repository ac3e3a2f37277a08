// What is typed and not saved stays in the tab, and is there again when its form is next shown.
//
// Every form that posts text or is marked data-drafts has a draft, unless it lies in a dialog or is marked data-no-draft.
// One that starts a session keeps only the inputs in a part of it that is marked data-drafts.
// A draft holds only the inputs that were changed, so it never undoes a later change to the others, and it names any that it covers.
// Inputs marked data-draft say what it is about, and it never enters a form in which they differ.
// A form marked data-draft-rows names its inputs by their rows, so it takes no draft of another version.
// An editor may keep a draft of its own under the same prefix. Given an action, a page and a title, other pages link to it.

import { $, $$, element } from "./console.js";

const prefix = "draft ";
const { erasures } = document.body.dataset;
const stored = () => Object.keys(sessionStorage).filter((key) => key.startsWith(prefix)).map((key) => [key, JSON.parse(sessionStorage.getItem(key))]);
const hiddenOf = (form) => $$("[data-draft]", form).map(({ name, value }) => [name, value]);
const keyOf = (form) => `${prefix}${form.getAttribute("action")} ${hiddenOf(form)}`;
const fits = (draft, form) => draft.action === form.getAttribute("action") && hiddenOf(form).every(([name, value]) => new Map(draft.hidden).get(name) === value);

const isTick = (input) => input.type === "checkbox" || input.type === "radio";
const nameOf = (input) => isTick(input) ? `${input.name}=${input.value}` : input.name;
const valueOf = (input) => isTick(input) ? input.checked : input.value;
const inputsOf = (form) => $$("input[name]:not([type=hidden], [type=file], [type=password]), select[name], textarea[name]", $("[data-drafts]", form) ?? form);

const servedOptionOf = (select) => [...select.options].find((option) => option.defaultSelected) ?? select.options[0];

function servedValueOf(input) {
  if (isTick(input)) return input.defaultChecked;
  return input.options ? servedOptionOf(input)?.value ?? "" : input.defaultValue;
}

function labelOf(input) {
  const words = [...input.labels[0]?.childNodes ?? []].filter((node) => !node.matches?.("input, select, textarea, small"));
  return input.ariaLabel ?? words.map((node) => node.textContent).join("").trim();
}

const questionOf = (input) => input.type === "radio" && input.closest("fieldset")?.querySelector("legend")?.textContent || labelOf(input);

// servedAnswerOf is what the page came with, in the words that it shows. Radio buttons answer as a group.
function servedAnswerOf(input) {
  if (input.type !== "radio") return input.options ? servedOptionOf(input)?.text : input.defaultValue;
  const chosen = inputsOf(input.form).find((other) => other.name === input.name && other.defaultChecked);
  return chosen && labelOf(chosen);
}

// bringIntoView waits until the page is shown, and a reload has scrolled it back to where it was.
const bringIntoView = (notice) => addEventListener("pageshow", () => setTimeout(() => notice.scrollIntoView({ block: "center" })));

class Draft {
  #form;
  #served; // by name, each input's value as the page came
  #sent = null; // the form's data as last saved
  #typedOver = new Map(); // by name, the answer that a restored input held before it was first changed
  #about; // what a draft from another page was about

  constructor(form) {
    this.#form = form;
    this.#served = new Map(inputsOf(form).map((input) => [nameOf(input), servedValueOf(input)]));
    form.addEventListener("sent", ({ detail }) => {
      this.#sent = JSON.parse(detail);
      this.#typedOver.clear();
      $(".draft", form)?.remove();
    });
    form.addEventListener("reset", () => this.#sent = null);
    const [key, draft] = stored().find(([, draft]) => fits(draft, form)) ?? [];
    if (draft) sessionStorage.removeItem(key), this.#restore(draft);
    addEventListener("pagehide", () => this.#keep());
  }

  #isSaved(input) {
    if (!this.#sent) return valueOf(input) === this.#served.get(nameOf(input));
    const wasSent = this.#sent.some(([name, value]) => name === input.name && value.replaceAll?.("\r\n", "\n") === input.value);
    return isTick(input) ? wasSent === input.checked : wasSent;
  }

  #keep() {
    const form = this.#form, inputs = inputsOf(form), changed = inputs.filter((input) => !input.disabled && !this.#isSaved(input));
    const shortened = !this.#sent && inputs.length < this.#served.size;
    if (!form.isConnected || !changed.length && !shortened) return;
    sessionStorage.setItem(keyOf(form), JSON.stringify({
      erasures,
      action: form.getAttribute("action"),
      version: form.elements.version?.value,
      about: form.dataset.draftAbout ?? this.#about,
      labels: changed.map((input) => `${labelOf(input)}: ${valueOf(input)}`),
      typedOver: changed.map((input) => [input.name, this.#typedOver.get(input.name) ?? servedAnswerOf(input) ?? ""]),
      values: changed.map((input) => [nameOf(input), valueOf(input)]),
      names: inputs.map((input) => input.name),
      hidden: hiddenOf(form),
      page: form.dataset.draftPage ?? location.pathname + location.search,
      title: form.dataset.draftTitle ?? $("h1").textContent,
    }));
  }

  #restore(draft) {
    const form = this.#form, values = new Map(draft.values);
    if ("draftRows" in form.dataset && draft.version !== form.elements.version.value) {
      form.prepend(element("p", { class: "draft notice warn", role: "status" },
        `This has changed since you typed here, so check it and make your changes again. ${draft.labels.join("; ")}`));
      return bringIntoView(form.firstChild);
    }
    this.#about = draft.about;
    this.#typedOver = new Map(draft.typedOver);
    form.dispatchEvent(new CustomEvent("draft", { detail: draft.names })); // a form whose rows come and go makes them match
    for (const input of inputsOf(form).filter((input) => values.has(nameOf(input)))) {
      input[isTick(input) ? "checked" : "value"] = values.get(nameOf(input));
      input.closest("details")?.setAttribute("open", "");
    }
    const inputs = inputsOf(form);
    if (inputs.length === this.#served.size && inputs.every((input) => this.#isSaved(input))) return; // it was saved as the page was left
    for (const [name, value] of draft.hidden) {
      (form.elements[name] ?? form.appendChild(element("input", { type: "hidden", name, "data-draft": true }))).value = value;
    }
    const discard = () => {
      form.remove();
      location.reload();
    };
    const covered = this.#covered(), words = element("span", {}, `What you typed here${draft.about ? `, about ${draft.about},` : ""} is not saved yet.`);
    const notice = element("p", { class: "draft notice warn row ends", role: "status" }, words, element("button", { type: "button", class: "small", onclick: discard }, "Discard it"));
    ($("[data-drafts]", form) ?? form).prepend(notice);
    if (!covered.length) return;
    words.append(" It would replace what has been saved since:");
    for (const input of covered) words.append(element("br"), `${questionOf(input)} `, element("b", {}, element("bdi", {}, servedAnswerOf(input) || "left empty")));
    bringIntoView(notice);
  }

  // covered lists the inputs in which the draft hides an answer that was saved after it was typed.
  #covered() {
    if (!this.#form.elements.version) return [];
    const typed = inputsOf(this.#form).filter((input) => !this.#isSaved(input) && (input.type !== "radio" || input.checked));
    return typed.filter((input) => this.#typedOver.has(input.name) && this.#typedOver.get(input.name) !== (servedAnswerOf(input) ?? ""));
  }
}

// remind links to the drafts of other pages, or an unsaved limit could pass for a saved one.
function remind() {
  const most = 2;
  for (const [key, { page, title, action }] of stored().slice(0, most)) {
    const formless = !$$("form").some((form) => form.getAttribute("action") === action);
    if (page !== location.pathname + location.search) $("h1").after(element("a", { class: "badge warn unsaved", href: page }, "Not saved: ", element("bdi", {}, title)));
    else if (formless) sessionStorage.removeItem(key); // its form is no more
  }
}

// The page's own script runs first, to listen for "draft".
addEventListener("DOMContentLoaded", () => {
  for (const [key, draft] of stored()) if (draft.erasures && draft.erasures !== erasures) sessionStorage.removeItem(key); // it may be about the erased patient
  const typed = "textarea, input:not([type]), [type=text], [type=number]";
  for (const form of $$("form[method=post]")) {
    const drafts = $("[data-starts]", form) ? $("[data-drafts]", form) : $(typed, form) || form.matches("[data-drafts]");
    if (drafts && !form.closest("dialog, [data-no-draft]")) new Draft(form);
  }
  remind();
});
