// What a therapist should know of a route: its crossings and warnings, in the panel and on the map.

import { $, element } from "./console.js";
import { distance } from "./map-chart.js";
import { capital, counted } from "./workbench.js";

export const length = (metres) => metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(2)} km`;

// For each kind of crossing: what follows its count, and what ends its direction.
const crossingWords = {
  lights: ["with lights", "at the lights"], zebra: ["zebra", "at the zebra crossing"],
  island: ["with an island", "by the island"], unmarked: ["unmarked", "where there is no crossing"],
};
export const closeUp = 4; // pixels a metre, at which the pavements can be told apart

export const crossingDirection = ({ kind, street }) => `Cross ${street || "the road"} ${crossingWords[kind][1]}`;

function summary({ as, crossings }) {
  const kinds = Object.keys(crossingWords).map((kind) => [kind, crossings.filter((crossing) => crossing.kind === kind).length]).filter(([, count]) => count);
  const parts = kinds.map(([kind, count]) => element("span", {}, element("i", { class: `crossing ${kind}` }), `${count} ${crossingWords[kind][0]}`));
  if (as === "walker") parts.unshift(element("span", { class: "muted" }, kinds.length ? "Crossings" : "It crosses no road"));
  return parts;
}

// The list is short and scrolls, so what may harm them comes before advice about landmarks.
const isAdvice = ({ kind }) => kind === "no_landmark";
const isOfTown = ({ kind }) => kind === "old_town";

// showNotes takes null when there is no route.
export function showNotes(map, route) {
  const crossings = route?.crossings ?? [], all = route?.warnings ?? [];
  const warnings = all.filter((warning) => !isOfTown(warning)).sort((a, b) => isAdvice(a) - isAdvice(b));
  const look = (warning) => isAdvice(warning) ? "advice" : "";
  crossings.forEach((crossing, i) => map.marker(`crossing${i}`, map.fromLonLat(crossing.at), { kind: `crossing ${crossing.kind}`, label: crossingDirection(crossing) }));
  const spots = warnings.map(({ at }) => map.fromLonLat(at)), near = 10, pin = 20; // metres; pixels
  warnings.forEach((warning, i) => map.marker(`warning${i}`, spots[i], {
    kind: `warning ${look(warning)}`, text: String(i + 1), label: `Warning ${i + 1}: ${warning.text}`,
    shift: pin * spots.slice(0, i).filter((spot) => distance(spot, spots[i]) < near).length, // side by side, so that none is hidden
  }));
  map.keepMarkers("crossing", crossings.length);
  map.keepMarkers("warning", warnings.length);

  $("#crossings").replaceChildren(...summary({ ...route, crossings }));
  $("#outdated").hidden = !all.some(isOfTown);
  $("#warned").hidden = !warnings.length;
  $("#warned h2").textContent = counted(warnings.length, "warning");
  $("#warnings").replaceChildren(...warnings.map(({ at, text }, i) => element("li", { class: look(warnings[i]) },
    element("button", { type: "button", title: "Show it on the map", onclick: () => map.centreOn(map.fromLonLat(at), Math.max(map.scale, closeUp)) },
      element("b", {}, String(i + 1)), element("span", {}, capital(text))))));
}
