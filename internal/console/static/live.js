// The live page: what the rider sees, where they are, and what the therapist can do.

import { $, $$, autoOf, element, say, sleep } from "./console.js";
import { meantFor, order, station, watch, write } from "./controls.js";
import { bikeOf, headsetOf } from "./readiness.js";
import "./garden.js";
import { followOnMap } from "./live-map.js";
import { bannerOf, figuresOf, resultOf } from "./live-words.js";
import { sceneOf } from "./scene.js";

const id = Number($("#live")?.dataset.id ?? 0);
let scene;
let over = false, answered = -Infinity; // when a question last was

function badge(node, kind, text, title = "") {
  if (!node) return;
  Object.assign(node, { className: `badge ${kind}`, hidden: !text, title });
  write(node, text);
}

function showEquipment({ equipment, live }) {
  for (const [name, finding] of [["Headset", headsetOf], ["Bike", bikeOf]]) {
    const [kind, word, advice] = equipment ? finding(equipment) : ["bad", "closed"];
    badge($(`#${name.toLowerCase()}`), live.rider ? "" : kind, `${name} ${word}`, advice);
  }
  const { worst_ms: worst, budget_ms: budget, per_s: rate, late } = live.frame;
  badge($("#frame"), worst <= budget ? "good" : "warn", budget && !over ? `Frame ${worst.toFixed(1)} of ${budget.toFixed(1)} ms` : "",
    `The slowest of the last second's ${rate} frames. ${late} have been late since the start.`);
  $("[data-watched]").hidden = !["headset", "window"].includes(equipment?.display);
  $("#haste")?.toggleAttribute("hidden", equipment?.display === "headset");
}

// ifChanged redraws a part only when its content differs, so that the focus stays in it.
function ifChanged(node, content, draw) {
  const now = JSON.stringify(content);
  if (node.drawn !== now) node.replaceChildren(...draw(content));
  node.drawn = now;
}

// A question that follows an answer takes none at first, or a hurried second click would answer it unread.
const settling = 800; // ms

function answerButtons(live, answers, lastResort) {
  return answers.map(([label, name, key], i) => {
    const button = element("button", { class: i || answers.length > 3 || lastResort ? "" : "primary", "aria-disabled": "true" }, label);
    setTimeout(() => button.ariaDisabled = null, answered + settling - performance.now());
    button.addEventListener("click", async () => {
      if (button.ariaDisabled) return;
      answered = performance.now();
      button.ariaDisabled = "true";
      if (!await order(name, { key, ...meantFor(live) })) button.ariaDisabled = null;
    });
    return button;
  });
}

function showBanner(live, { kind = "", text, answers = [], lastResort }) {
  $("#banner").className = `notice row ${kind}`;
  write($("#prompt"), text);
  ifChanged($("#answers"), [answers, live?.revision], () => answerButtons(live, answers, lastResort));
}

let lastFrame = { number: -1, at: 0 };

// isFrozen reports that Pedal answers, but has drawn nothing for some seconds.
function isFrozen({ frames }) {
  const patience = 3000; // ms
  if (frames !== lastFrame.number) lastFrame = { number: frames, at: performance.now() };
  return performance.now() - lastFrame.at > patience;
}

function showGone() {
  for (const node of $$("#headset, #bike, #frame")) badge(node, "", "");
  if (!id || over) return;
  showBanner(null, { kind: "bad", text: "Pedal does not answer, so nothing here is up to date. Go to the patient, and help them out of the headset." });
  $("#live").classList.add("gone");
  $("#panel").inert = $("#map").inert = true;
}

function showDials(live) {
  const values = scene.dials(live);
  for (const dial of $$("#panel [type=range]")) {
    if (performance.now() < dial.heldUntil) continue;
    dial.max = Math.max(dial.max, values[dial.name]);
    dial.value = values[dial.name];
    write(dial.nextElementSibling, values[dial.name] < 0 ? "–" : dial.value);
    const auto = autoOf(dial);
    if (auto) auto.checked = values[auto.name];
  }
  for (const button of $$("[data-order][aria-pressed]")) button.ariaPressed = String(values[button.dataset.order]);
  for (const control of $$("[data-riding]")) control.disabled = live.stage !== "riding";
  for (const button of $$("[data-offered]")) button.disabled = live.stage !== "riding" || !scene.offers(live)[button.dataset.order];
  for (const button of $$("[data-once]")) button.hidden = scene.used(live)[button.dataset.order];
  for (const button of $$("[data-answers]")) button.disabled = live.paused || live.question !== button.dataset.answers;
}

function showCaption([heading = "", words = ""]) {
  Object.assign($(".said"), { hidden: !words, title: `${heading}\n${words}` }); // long ones are cut short
  write($(".said small"), heading);
  write($("#said"), words);
}

function showResult(live) {
  const { outcome, measures, followUp } = resultOf(scene, live);
  if (followUp) {
    Object.assign($("#follow-up"), { href: followUp.address, hidden: false });
    write($("#follow-up"), followUp.words);
  }
  $("#adverse")?.toggleAttribute("hidden", scene.result(live)?.ended_by !== "sickness");
  write($("#outcome"), outcome);
  ifChanged($("#measures"), measures, () => measures.map(([name, value]) => element("tr", {}, element("th", { scope: "row" }, name), element("td", { class: "number" }, value))));
  $("#panel").hidden = true, $("#result").hidden = false;
  $("#view").hidden = true, $("#unseen").hidden = false;
  write($("#unseen"), "The garden");
  station.every = 500;
}

function show(state) {
  const { live } = state;
  if ((live?.id ?? 0) !== id) {
    station.closed = true;
    return location.reload(); // a half-written note is kept as a draft, with the ride that it is about
  }
  if (!live) return;
  if (live.stage === "over") showResult(live);
  over = live.stage === "over";
  $("#live").classList.remove("gone");
  $("#panel").inert = $("#map").inert = false;
  const stalled = isFrozen(live), banner = bannerOf(scene, live, stalled ? null : state.equipment), frozen = stalled && banner.kind === "good";
  showBanner(live, frozen ? { kind: "bad", text: "The picture has frozen. Go to the patient, and help them out of the headset." } : banner);
  showEquipment(state), showDials(live);
  ifChanged($("#figures"), figuresOf(scene, live, state.equipment), (figures) => figures.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))));
  showCaption(scene.caption(live) || []);
}

// The next picture is asked for only when the last has come, so a slow page costs the ride nothing.
async function showView() {
  const pen = $("#view").getContext("2d"), rest = 150; // ms
  while (!over) {
    const began = performance.now();
    const reply = document.hidden ? null : await fetch("/live/view").catch(() => null);
    const picture = reply?.status === 200 && await reply.blob().then(createImageBitmap).catch(() => null);
    if (picture && !over) {
      pen.drawImage(picture, 0, 0);
      picture.close();
    }
    $("#unseen").hidden = Boolean(picture) && !over;
    await sleep(picture ? Math.max(rest, performance.now() - began) : 1000);
  }
}

function heedControls() {
  for (const button of $$("[data-order]")) {
    button.addEventListener("click", async () => {
      if (await order(button.dataset.order, { value: button.ariaPressed === "true" ? 0 : 1 }) && button.dataset.say) say(button.dataset.say);
    });
  }
  addEventListener("keydown", ({ key, repeat }) => {
    const button = !repeat && $$("#panel [aria-keyshortcuts]").find((button) => button.ariaKeyShortcuts === key);
    if (!button || over) return;
    if (button.disabled) say(`${key} does nothing just now, so nothing was recorded.`, "bad");
    button.click();
  });
  for (const dial of $$("#panel [type=range]")) {
    dial.addEventListener("input", () => dial.heldUntil = Infinity);
    dial.addEventListener("pointerup", () => dial.heldUntil = performance.now() + 1000); // it may be let go where it was
    const send = async (value) => {
      dial.heldUntil = Infinity;
      await order(dial.name, { value });
      dial.heldUntil = performance.now() + 500;
    };
    dial.addEventListener("change", () => send(dial.valueAsNumber));
    autoOf(dial)?.addEventListener("change", ({ target }) => send(target.checked ? -1 : dial.valueAsNumber));
  }
  for (const form of $$("[data-rates]")) {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const value = form.elements.value.valueAsNumber;
      if (!await order(form.dataset.rates, { value })) return;
      say(`Recorded: ${form.dataset.rates} ${value}.`);
      form.reset();
    });
  }
  $("#line")?.addEventListener("submit", (event) => {
    event.preventDefault();
    order(event.target.elements.line.value, { value: 1 });
  });
  $("#haste select")?.addEventListener("change", ({ target }) => order("haste", { value: Number(target.value) }));
  const note = $("#note");
  let sent = "";
  note?.addEventListener("sent", ({ detail }) => sent = Object.fromEntries(JSON.parse(detail)).note);
  note?.addEventListener("done", (event) => {
    event.preventDefault();
    say(event.detail.say);
    const typed = note.elements.note.value;
    note.reset();
    note.elements.ride.value = id;
    note.elements.note.value = typed.startsWith(sent) ? typed.slice(sent.length) : typed; // the next may have been begun
  });
}

if (id) {
  Object.assign(station, { every: 125, session: id });
  heedControls(); // before any wait, since the page can be clicked already
  scene = await sceneOf($("#live").dataset.scene);
  followOnMap(id, scene).catch((error) => say(error.message, "bad"));
  showView();
}
watch(show, showGone);
