// The live page's map: the route, the track, the rider, the people of a shop, and companions who can be sent about.

import { $, element, get } from "./console.js";
import { order, station, watch } from "./controls.js";
import { TownMap } from "./map.js";
import { showCourse } from "./course.js";

export async function followOnMap(id, scene) {
  const map = new TownMap($("#map"), { label: "Where the rider is" }), track = [];
  let drawn = "";
  const [course] = await Promise.all([get(`/rides/${id}/trace`), map.load("/live/chart")]);
  showCourse(map, course);
  let asked = -1;
  station.trackFrom = () => asked = track.length;
  heedSending(map);

  watch(({ live }) => {
    if (live?.id !== id) return;
    if (asked === track.length) track.push(...live.track ?? []);
    asked = -1;
    const companions = live.companions ?? [], dots = scene.dots(live);
    const now = JSON.stringify([live.at, live.heading_rad, track.length, companions, dots, live.led_to]);
    if (drawn === now) return;
    if (!drawn && live.phase === "explore") map.centreOn(live.at, 2);
    drawn = now;
    map.line("track", [...track, ...track.length ? [live.at] : []]);
    map.dots("reached", course.checkpoints?.slice(0, live.checkpoints_reached) ?? [], { kind: "reached" });
    for (const [kind, points] of Object.entries(dots)) map.dots(kind, points, { kind });
    if (live.led_to) showWayHome(map, live.led_to);
    map.marker("rider", live.at, { kind: "rider", label: "The rider", heading: live.heading_rad });
    companions.forEach((at, i) => map.marker(`companion ${i}`, at, { kind: "person", label: `Companion ${i + 1}` }));
    const [x, y] = map.toPixels(live.at), gone = Math.min(x, y, map.root.clientWidth - x, map.root.clientHeight - y) < 12;
    if (gone && !map.root.matches(":hover")) map.centreOn(live.at);
    listCompanions(companions.length);
  });
}

// showWayHome takes away a course that no longer counts. The guide finds its own way to their door.
function showWayHome(map, door) {
  for (const id of ["route", "checkpoints", "reached", "start", "end"]) map.remove(id);
  map.marker("door", door, { kind: "home", label: "Their door" });
}

function listCompanions(count) {
  const who = $("#companions select");
  if (!count || who.options.length === count + 1) return;
  $("#companions").hidden = false;
  who.replaceChildren(...Array.from({ length: count + 1 }, (_, n) => element("option", { value: n }, n ? `Number ${n}` : "All")));
}

function heedSending(map) {
  const button = $("#send"), who = () => Number($("#companions select").value);
  if (!button) return;
  const arm = (armed) => {
    button.ariaPressed = String(armed);
    $("#sending").hidden = !armed;
    map.root.classList.toggle("choosing", armed);
    map.onclick = armed ? (to) => send(to, to) : null;
    map.ongrab = armed ? (to) => ({ move: (at) => point(to, at), drop: (at) => send(to, at) }) : null;
  };
  const point = (to, at) => {
    map.line("facing", [to, at], { kind: "other", width: 3 });
    map.dots("sent", [to], { colour: "#7b6aa8", rim: "#fff", radius: 6 });
  };
  const send = (to, at) => {
    point(to, at), arm(false);
    order("send", { who: who(), to, facing: [at[0] - to[0], at[1] - to[1]] });
  };
  button.addEventListener("click", () => arm(button.ariaPressed !== "true"));
  $("#follow").addEventListener("click", () => {
    map.remove("facing"), map.remove("sent");
    order("follow", { who: who() });
  });
}
