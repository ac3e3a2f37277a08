// What a therapist should know of a route: its crossings, steps and warnings, in the panel and on the map.

import { $, element } from "./console.js";
import { capital } from "./workbench.js";

export const length = (metres) => metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(2)} km`;

// For each kind of crossing: what follows its count, and what ends its direction.
const crossingWords = {
  lights: ["with lights", "at the lights"], zebra: ["zebra", "at the zebra crossing"],
  island: ["with an island", "by the island"], unmarked: ["unmarked", "where there is no crossing"],
};
const closeUp = 6; // pixels a metre, at which the pavements can be told apart

export const crossingDirection = ({ kind, street }) => `Cross ${street || "the road"} ${crossingWords[kind][1]}`;

function summary({ as, crossings, steps_m }) {
  const kinds = Object.keys(crossingWords).map((kind) => [kind, crossings.filter((crossing) => crossing.kind === kind).length]).filter(([, count]) => count);
  const parts = kinds.map(([kind, count]) => element("span", {}, element("i", { class: `crossing ${kind}` }), `${count} ${crossingWords[kind][0]}`));
  if (as === "walker") parts.unshift(element("span", { class: "muted" }, kinds.length ? "Crossings" : "It crosses no road"));
  if (steps_m) parts.push(element("span", {}, `${length(Math.max(steps_m, 1))} of steps`));
  return parts;
}

// showNotes takes null when there is no route.
export function showNotes(map, route) {
  const crossings = route?.crossings ?? [], warnings = route?.warnings ?? [];
  crossings.forEach((crossing, i) => map.marker(`crossing${i}`, map.fromLonLat(crossing.at), { kind: `crossing ${crossing.kind}`, label: crossingDirection(crossing) }));
  warnings.forEach(({ at, text }, i) => map.marker(`warning${i}`, map.fromLonLat(at), { kind: "warning", text: String(i + 1), label: `Warning ${i + 1}: ${text}` }));
  map.keepMarkers("crossing", crossings.length);
  map.keepMarkers("warning", warnings.length);

  $("#crossings").replaceChildren(...summary({ ...route, crossings }));
  $("#warnings").replaceChildren(...warnings.map(({ at, text }, i) => element("li", {},
    element("button", { type: "button", title: "Show it on the map", onclick: () => map.centreOn(map.fromLonLat(at), Math.max(map.scale, closeUp)) },
      element("b", {}, String(i + 1)), element("span", {}, capital(text))))));
}
