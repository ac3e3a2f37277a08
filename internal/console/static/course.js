import { boxOf } from "./map-chart.js";

// showCourse draws a ride's route and checkpoints on a map, and brings them, or the whole of a shop, into view.
export function showCourse(map, { route, checkpoints, shop }) {
  if (shop) frame(map, map.chart.box, 0);
  if (!route) return;
  map.line("route", route, { kind: "plan" });
  map.dots("checkpoints", checkpoints ?? []);
  map.marker("start", route[0], { kind: "start", text: "A", label: "The start" });
  map.marker("end", route.at(-1), { kind: "home", label: "The end" });
  frame(map, boxOf(route), 120); // clear of the map's buttons
}

function frame(map, [west, north, east, south], margin) {
  const { clientWidth, clientHeight } = map.root;
  map.centreOn([(west + east) / 2, (north + south) / 2], Math.min((clientWidth - margin) / (east - west), (clientHeight - margin / 2) / (south - north)));
}
