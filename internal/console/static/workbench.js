// What the pages with a map to work on share: tabs, place boxes, pictures and quick requests.

import { $, $$, element, get, post, sleep } from "./console.js";

// about makes an address that names the page's town and patient.
export const about = (path) => `${path}?${new URLSearchParams(new FormData($("#choice")))}`;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.replace(/^./, (first) => first.toUpperCase());
export const hiddenInput = (name, value) => element("input", { type: "hidden", name, value });

// suggest fills in a library name, unless the user has typed their own.
export function suggest(input, text) {
  if (input.value && input.value !== input.dataset.suggested) return;
  input.value = input.dataset.suggested = text.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").slice(0, 60).trim();
}

// reloadOnChoice shows another town or patient as soon as one is chosen, and keeps the focus there.
export function reloadOnChoice(addressAfter = () => about(location.pathname)) {
  const form = $("#choice");
  form.reset(); // a browser's Back brings the choice that left this page
  addEventListener("pageshow", () => form.reset());
  form.addEventListener("change", ({ target }) => {
    sessionStorage.setItem("chosen", target.name);
    location.assign(addressAfter(target.name));
  });
  form.elements[sessionStorage.getItem("chosen")]?.focus();
  sessionStorage.removeItem("chosen");
}

// tabs works the page's tab list, keeps the open tab in the address, and returns a way to open one.
export function tabs(onopen) {
  const all = $$("[role=tab]"), nameOf = (tab) => tab.getAttribute("aria-controls");
  const open = (name) => {
    for (const tab of all) {
      const chosen = nameOf(tab) === name;
      tab.ariaSelected = chosen, tab.tabIndex = chosen ? 0 : -1, $(`#${nameOf(tab)}`).hidden = !chosen;
    }
    const address = new URL(location);
    address.searchParams.set("tab", name);
    history.replaceState(null, "", address);
    onopen(name);
  };
  all.forEach((tab, i) => {
    tab.addEventListener("click", () => open(nameOf(tab)));
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key], next = step && all.at((i + step) % all.length);
      if (next) next.focus(), open(nameOf(next));
    });
  });
  const asked = new URLSearchParams(location.search).get("tab");
  open(all.map(nameOf).find((name) => name === asked) ?? nameOf(all[0]));
  return open;
}

// newestOnly runs work one call at a time. Calls that come meanwhile make one more run, so a drag never queues up.
export function newestOnly(work) {
  let running = null, wanted = false;
  const run = async () => {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    wanted = true;
    return running ??= run();
  };
}

// placeBox makes an input search the town's own places as one types. Nothing leaves the computer.
export function placeBox(input, map, onchoose) {
  const most = 7, list = element("ul", { id: `${input.id}-places`, class: "plain places", role: "listbox", "aria-label": "Places", hidden: true });
  let found = [], active = 0, entered = false;
  const show = (places, nothing) => {
    found = places;
    list.replaceChildren(...found.map((place, i) => element("li",
      { id: `${list.id}-${i}`, role: "option", "aria-selected": String(i === active), onmousedown: (event) => (event.preventDefault(), choose(place)) },
      place.name, " ", element("small", {}, place.address && place.address !== place.name ? place.address : place.kind.replaceAll("_", " ")))));
    if (nothing) list.append(element("li", { role: "option", "aria-disabled": "true", class: "muted" }, "Not on this map. Click the spot instead."));
    list.hidden = !list.children.length, input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", found.length ? `${list.id}-${active}` : "");
  };
  const choose = (place) => {
    show([]);
    input.value = place.name;
    onchoose(place);
  };
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false, autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);
  input.closest(".place-box").append(list);
  // Abbreviations, ranges and postcodes are for Pedal to read. It is asked once the typing stops.
  const lookUp = async (typed) => {
    const stale = () => input.value.trim() !== typed || document.activeElement !== input;
    await sleep(250);
    const places = stale() ? [] : await get(`${about("/towns/places")}&text=${encodeURIComponent(typed)}`).catch(() => []);
    if (stale()) return;
    show(places.slice(0, most), !places.length);
    if (entered && places.length === 1) choose(places[0]);
  };
  input.addEventListener("input", () => {
    const typed = input.value.trim();
    active = 0, entered = false;
    show(typed ? map.chart.search(typed, most) : []);
    if (typed && !found.length) lookUp(typed);
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Escape") return show([]);
    entered ||= event.key === "Enter";
    if (!found.length || !step && event.key !== "Enter") return;
    event.preventDefault();
    if (!step) return choose(found[active]);
    active = (active + step + found.length) % found.length;
    show(found);
  });
}

// Viewer shows pictures that Pedal draws, over the map. A slide has an address, a body to post, and a caption.
export class Viewer {
  static clear = [0.17, 0.35]; // shares of the map's width and height at which no picture lies
  #root = $("#viewer");
  #slides = [];
  #at = 0;
  #asking = new AbortController();
  #opener = null;
  onslide = null;

  constructor() {
    for (const button of $$("button", this.#root)) button.addEventListener("click", () => button.value ? this.#turn(Number(button.value)) : this.close());
    this.#root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.close();
      else if (key === "ArrowLeft" || key === "ArrowRight") this.#turn(key === "ArrowLeft" ? -1 : 1);
    });
  }

  open(slides) {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#slides = slides, this.#at = 0, this.#opener = document.activeElement, this.#root.hidden = false;
    for (const button of $$("button", this.#root)) button.hidden = button.value !== "" && slides.length === 1;
    $(slides.length > 1 ? "[value='1']" : "[value='']", this.#root).focus();
    this.#turn(0);
  }

  close() {
    if (this.#root.hidden) return;
    if (this.#root.contains(document.activeElement)) this.#opener?.focus();
    this.#asking.abort();
    this.#root.hidden = true;
    this.onslide?.(null);
  }

  #picture(slide) { return slide.picture ??= post(slide.address, slide.body, { signal: this.#asking.signal }); }

  #turn(step) {
    const count = this.#slides.length, slide = this.#slides[this.#at = Math.max(0, Math.min(this.#at + step, count - 1))];
    $(".caption", this.#root).textContent = count > 1 ? `${this.#at + 1} of ${count}. ${slide.caption}` : slide.caption;
    $("img", this.#root).hidden = true;
    $(".picture p", this.#root).textContent = "Drawing the view…";
    this.onslide?.(slide);
    this.#fill();
  }

  // Each picture takes a process of its own, so only the one in view is asked for.
  #fill = newestOnly(async () => {
    const slide = this.#slides[this.#at], status = $(".picture p", this.#root);
    const [picture, refusal] = await this.#picture(slide).then((jpeg) => [jpeg], (error) => [null, error]);
    if (slide !== this.#slides[this.#at]) return;
    status.textContent = refusal?.message ?? "";
    if (picture) Object.assign($("img", this.#root), { src: `data:image/jpeg;base64,${picture}`, alt: slide.caption, hidden: false });
  });
}
