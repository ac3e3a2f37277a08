// showCourse draws a ride's route and checkpoints on a map, and brings them, or the whole of a shop, into view.
export function showCourse(map, { route, checkpoints, shop }) {
  if (shop) {
    const [west, north, east, south] = map.chart.box;
    map.centreOn([(west + east) / 2, (north + south) / 2], Math.min(map.root.clientWidth / (east - west), map.root.clientHeight / (south - north)));
  }
  if (!route) return;
  map.line("route", route, { kind: "plan" });
  map.dots("checkpoints", checkpoints ?? []);
  map.marker("start", route[0], { kind: "start", text: "S", label: "The start" });
  map.marker("end", route.at(-1), { kind: "home", label: "The end" });
  map.fit(route);
}
