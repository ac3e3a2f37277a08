// The layout editor. Every edit makes a new layout, so undoing is going back to an old one.

import { $, $$, confirmed, element, get, post, say } from "./console.js";
import { Fields } from "./layout-fields.js";
import { ShopPlan } from "./layout-plan.js";
import { canTurn, endsOf, frameOf, freeName, fresh, listOf, lists, moved, same, thingAt, thingsOf, titleOf, turned } from "./layout-things.js";
import { TownMap } from "./map.js";
import { distance } from "./map-chart.js";
import { Viewer, counted, newestOnly } from "./workbench.js";

const map = new TownMap($("#map"), { label: "The shop", range: { mostScale: 120, fittedScale: 60, beyond: 11 } }), viewer = new Viewer();
const fields = new Fields($("#fields"), replaceChosen), nameInput = $("#save").elements.name;
const grip = 8; // pixels

let saved = await open(); // the name, version and layout in the library
let layout = saved.layout;
let chosen = null; // a list and an index; null for the shop itself
let faulty = [];
const past = [], future = [];

async function open() {
  const draft = await get(`/layouts/draft${location.search}`);
  for (const list of lists) draft.layout[list] ??= [];
  // Problems should not cite lines of a file that nobody is looking at.
  for (const value of [draft.layout.Shop, ...thingsOf(draft.layout).map((thing) => thing.value)]) delete value.Line;
  return draft;
}

// Unsaved work is kept in the tab, so that it outlives a reload or a look at the live page. Other pages link to it: see drafts.js.
function draftKey() { return `draft layout ${saved.name}`; }
function unsaved() { return JSON.stringify(layout) !== JSON.stringify(saved.layout); }

function current() {
  return thingsOf(layout).find((thing) => same(thing, chosen)) ?? { kind: "shop", value: layout.Shop };
}

function show() {
  const things = thingsOf(layout), thing = current();
  if (!thing.list) chosen = null;
  map.show(new ShopPlan(layout, chosen, faulty), { keepView: Boolean(map.chart) });
  $("#things").replaceChildren(element("option", {}, "The whole shop"), ...things.map((other) => element("option", { selected: same(other, chosen) }, titleOf(other))));
  $("#thing-tools").hidden = !chosen, $("#turn").disabled = !canTurn(thing.value);
  $("#undo").disabled = !past.length, $("#redo").disabled = !future.length, $("#discard").hidden = !unsaved();
  Object.assign($("#saved"), unsaved() ? { textContent: "Not saved", className: "badge warn" } : { textContent: saved.name ? "Saved" : "Built in", className: "badge" });
  fields.show(thing, layout);
}

function choose(thing) {
  chosen = thing ? { list: thing.list, index: thing.index } : null;
  show();
}

function become(next) {
  layout = next;
  const reminder = { action: $("#save").getAttribute("action"), page: location.pathname + location.search, title: `the layout ${saved.name || layout.Shop.Name}` };
  if (unsaved()) sessionStorage.setItem(draftKey(), JSON.stringify({ ...reminder, version: saved.version, layout }));
  else sessionStorage.removeItem(draftKey());
  $("#verdict").ariaBusy = "true";
  viewer.close(), show(), check();
}

function remember() {
  past.push({ layout, chosen });
  future.length = 0;
}

function travel(from, to) {
  if (!from.length) return;
  const step = from.pop();
  to.push({ layout, chosen });
  chosen = step.chosen;
  become(step.layout);
}

function withChosen(value) {
  if (!chosen) return { ...layout, Shop: value };
  const next = { ...layout, [chosen.list]: layout[chosen.list].with(chosen.index, value) }, { Name } = current().value;
  // Counters know their queue by its name.
  if (chosen.list === "Queues") next.Counters = layout.Counters.map((counter) => Name && counter.Queue === Name ? { ...counter, Queue: value.Name } : counter);
  return next;
}

function replaceChosen(value) {
  remember();
  become(withChosen(value));
}

function add(list, value) {
  remember();
  chosen = { list, index: layout[list].length };
  become({ ...layout, [list]: [...layout[list], value] });
  map.follow(frameOf(current(), layout).at);
  map.surface.focus();
}

const actions = {
  undo: () => travel(past, future),
  redo: () => travel(future, past),
  turn: (degrees = 90) => chosen && canTurn(current().value) && replaceChosen(turned(current().value, degrees)),
  copy() {
    if (!chosen) return;
    const thing = current(), { at, facing, box: [, , width, depth] } = frameOf(thing, layout), aisle = 3;
    // A shelf's copy stands an aisle away, and any other beside it. With no room there, it lies askew on top.
    const [angle, apart] = thing.kind === "shelf" ? [facing, depth + aisle] : [facing - Math.PI / 2, Math.max(width, 1)];
    const free = ([x, z]) => !thingAt(layout, [at[0] + x, at[1] + z], 0.3) && [x, z].every((metres, i) => at[i] + metres > 0 && at[i] + metres < map.chart.box[i + 2]);
    const shift = [apart, -apart].map((metres) => [Math.sin(angle) * metres, -Math.cos(angle) * metres]).find(free) ?? [1.5, 1.5];
    add(thing.list, { ...moved(thing.value, shift, layout), Name: freeName(thing.value.Name, layout[thing.list]) });
  },
  remove() {
    if (!chosen) return;
    const { list, index } = chosen, freed = withChosen({ Name: "" });
    remember();
    chosen = null, faulty = [];
    become({ ...freed, [list]: layout[list].toSpliced(index, 1) });
    map.surface.focus();
  },
};

const check = newestOnly(async () => {
  const checked = layout, verdict = $("#verdict");
  const { problems, floor_m2, capacity, refusal } = await post("/layouts/check", { layout }).catch((error) => ({ problems: [], refusal: error.message }));
  const things = thingsOf(checked), about = problems.map(({ kind, index }) => things.find((thing) => same(thing, { list: listOf[kind], index })));
  const words = problems.length ? `${counted(problems.length, "problem")} to mend before a visit.` : `No problems. ${floor_m2} m², with room for ${capacity} shoppers.`;
  Object.assign(verdict, { textContent: refusal ?? words, className: `notice ${refusal || problems.length ? "bad" : "good"}`, ariaBusy: checked !== layout });
  $("#problems").replaceChildren(...problems.map(({ message }, i) => element("li", {}, element("button", { type: "button", onclick: () => goTo(about[i]) },
    element("strong", {}, about[i] ? titleOf(about[i]) : "The shop", ". "), message))));
  faulty = about.filter(Boolean);
  map.show(new ShopPlan(layout, chosen, faulty), { keepView: true });
});

function goTo(thing) {
  choose(thing);
  if (chosen) map.follow(frameOf(current(), layout).at);
}

map.onclick = (at) => choose(thingAt(layout, at, grip / map.scale));
map.ongrab = (at) => {
  const ends = current().value, end = endsOf(ends).find((key) => distance([ends[key].X, ends[key].Z], at) * map.scale < grip * 1.5);
  const thing = end ? current() : thingAt(layout, at, grip / map.scale);
  if (!thing) return null;
  document.activeElement.blur(); // what was typed goes to the thing that it was typed for
  choose(thing);
  const { value } = current();
  let first = true;
  return {
    move(to) {
      if (first) remember();
      first = false;
      become(withChosen(moved(value, [to[0] - at[0], to[1] - at[1]], layout, end && [end])));
    },
  };
};

const nudges = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// With a thing chosen, the arrows move it and not the plan.
map.root.addEventListener("keydown", (event) => {
  if (!chosen || event.target !== map.surface || event.ctrlKey || event.metaKey || event.altKey) return;
  const nudge = () => {
    if (!event.repeat) remember();
    become(withChosen(moved(current().value, nudges[event.key].map((way) => way * (event.shiftKey ? 1 : 0.1)), layout)));
  };
  const act = nudges[event.key] ? nudge : {
    r: actions.turn, R: () => actions.turn(15), c: actions.copy, Delete: actions.remove, Backspace: actions.remove, Escape: () => choose(null),
  }[event.key];
  if (!act) return;
  event.preventDefault(), act();
  if (nudges[event.key]) event.stopPropagation();
}, { capture: true });

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey || event.target.matches("input") && event.key !== "s") return;
  const act = { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo, s: () => ($("#save button").focus(), $("#save").requestSubmit()) }[event.key.toLowerCase()];
  if (act) event.preventDefault(), act();
});

for (const [id, act] of Object.entries(actions)) $(`#${id}`).addEventListener("click", () => act());
for (const button of $$("[data-add]")) button.addEventListener("click", () => add(listOf[button.dataset.add], fresh(button.dataset.add, map.middle, layout)));
$("#things").addEventListener("change", ({ target }) => goTo(thingsOf(layout)[target.selectedIndex - 1]));
$("#look").addEventListener("click", () => viewer.open(Object.entries({ overview: "From above", aisle: "In an aisle", tills: "At the tills" })
  .map(([camera, caption]) => ({ address: `/layouts/picture?camera=${camera}`, body: { layout }, caption }))));

$("#save").addEventListener("submit", async (event) => {
  event.preventDefault();
  // Under another name it is a new layout, and the old one stays.
  const name = nameInput.value.trim(), sent = layout, refusal = $("#refusal");
  try {
    const reply = await post("/layouts/save", { name, version: name.toLowerCase() === saved.name.toLowerCase() ? saved.version : "", layout });
    sessionStorage.removeItem(draftKey());
    saved = { ...reply, layout: sent }, refusal.hidden = true;
    history.replaceState(null, "", `?${new URLSearchParams({ layout: saved.name })}`);
    become(layout);
    say(faulty.length ? `Saved ${saved.name}, with its problems.` : `Saved ${saved.name}.`);
  } catch ({ message }) {
    Object.assign(refusal, { textContent: message, hidden: false });
    nameInput.focus();
  }
});

$("#discard").addEventListener("click", async () => {
  if (!await confirmed("Discard your changes, and open the layout as it is saved?", "Discard")) return;
  sessionStorage.removeItem(draftKey());
  location.reload();
});

nameInput.value = saved.name;
const kept = JSON.parse(sessionStorage.getItem(draftKey()));
if (kept) {
  remember();
  saved.version = kept.version; // so that a save still notices what changed meanwhile
  say("Your unsaved changes are still here.");
}
become(kept?.layout ?? layout);
