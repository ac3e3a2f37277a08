// The route that is being drawn: its stops, their markers, and the line that Pedal plans through them.

import { get, post } from "./console.js";
import { distance, nearestOn, pavementScale, pointAlong, thinned } from "./map-chart.js";
import { about, newestOnly } from "./workbench.js";

// prefer is shortest, fewest or quietest. kept names a stored route, whose own line is shown until a stop is changed.
const empty = { from: null, to: null, via: [], prefer: "shortest", kept: "" };
const grip = 12; // pixels from the line within which it can be dragged

export const preferenceOf = (fewestTurns, quietest) => quietest ? "quietest" : fewestTurns ? "fewest" : "shortest";

// A stop has a name to show, a place for Pedal to read, and the point where it is.
export class Sketch {
  stops; // replaced at each change, so that old ones can be kept
  route = null; // as last planned, with its line in metres
  refusal = "";
  #past = [];
  dragging = false;
  #changedAt = null; // the first change that is not drawn yet
  #patientsWay;
  #map;
  #onchange;
  #onbusy;

  // travel is whom the route is for, as { as, noSteps }. It is null for a patient, whose record gives patientsWay.
  constructor(map, { travel, patientsWay, onchange, onbusy }) {
    this.stops = { ...empty, travel }, this.#patientsWay = patientsWay;
    this.#map = map, this.#onchange = onchange, this.#onbusy = onbusy;
  }

  // as is the traveller for whom a change is planned.
  get as() { return this.stops.travel?.as ?? this.#patientsWay; }

  get canUndo() { return this.#past.length > 0; }

  // current reports whether the line is that of the present stops.
  get current() { return this.route?.planned === this.stops; }

  get journey() {
    const { from, to, via, prefer, travel } = this.stops;
    return from && to && { from: from.place, to: to.place, via: via.map((stop) => stop.place), fewestTurns: prefer === "fewest", quietest: prefer === "quietest", ...travel };
  }

  // uTurn is a stop at which the route doubles back, if there is one.
  get uTurn() {
    const near = 15; // metres
    const tips = (this.route?.warnings ?? []).filter(({ kind }) => kind === "u_turn").map(({ at }) => this.#map.fromLonLat(at));
    return this.stops.via.find(({ at }) => at && tips.some((tip) => distance(tip, at) < near));
  }

  stopOf({ name, at }) { return { name, at, place: `${name.slice(0, 80)} @${this.#map.place(at)}` }; }

  // endAt is a start or an end for a spot of the map: the shop or the address there, if there is one.
  endAt(at) {
    const building = this.#map.buildingAt(at), place = building && this.#map.chart.placeIn(building, at, "home");
    return place ? this.stopOf(place) : this.#onStreet(at, building ? 0 : 20);
  }

  #onStreet(at, snap) {
    const near = this.#map.chart.onStreet(at, 60), name = near?.street.name;
    return this.stopOf({ name: name ?? "A spot on the map", at: near?.distance < snap ? near.at : at });
  }

  // viaAt keeps the very spot where a walker's pavements can be seen. Otherwise it chooses only the street.
  #viaAt(at) { return this.#onStreet(at, this.as === "walker" && this.#map.scale > pavementScale ? 0 : Infinity); }

  change(changes) {
    if (!this.dragging) this.#past.push(this.stops);
    return this.#become({ ...this.stops, kept: "", ...changes });
  }

  // showKept shows a stored route's own line. Its stops come with it.
  showKept(kept) { return this.change({ ...empty, kept }); }

  clear() {
    this.change(empty);
    post("/routes/draft/clear").catch(() => {}); // a draft that stays is only drawn again
  }

  undo() { if (this.canUndo) this.#become(this.#past.pop()); }
  removeVia(i) { this.change({ via: this.stops.via.toSpliced(i, 1) }); }

  // addVia puts a stop among the others where the line passes nearest to it.
  addVia(stop) {
    const i = this.route ? this.#viasBefore(nearestOn(this.route.line, stop.at).index) : this.stops.via.length;
    this.change({ via: this.stops.via.toSpliced(i, 0, stop) });
  }

  // otherSide is the spot across the road from the middle of a stretch of a walker's route, if they could walk there.
  otherSide(from, to) {
    const shortest = 25, step = 4; // metres
    const { line, as } = this.route, middle = (from + to) / 2;
    return as === "walker" && to - from >= shortest && this.#map.chart.otherPavement(pointAlong(line, middle), pointAlong(line, middle + step));
  }

  // changeSide moves a stretch to the other pavement, in place of any spots that were chosen on it.
  async changeSide(from, to) {
    const { line } = this.route, at = this.otherSide(from, to);
    const [first, last] = [from, to].map((along) => this.#viasBefore(line.indexOf(pointAlong(line, along))));
    await this.change({ via: this.stops.via.toSpliced(first, last - first, this.#onStreet(at, 0)) });
    this.#map.focus(`via${first}`);
  }

  #viasBefore(index) {
    let reached = 0;
    return this.stops.via.filter(({ at }) => (reached += nearestOn(this.route.line.slice(reached), at).index ?? 0) <= index).length;
  }

  // grab begins to pull the line, if it is at hand. A whole drag is one step to undo.
  grab(at) {
    const nearest = this.route && nearestOn(this.route.line, at);
    if (!nearest || nearest.distance * this.#map.scale > grip) return null;
    const { via } = this.stops, i = this.#viasBefore(nearest.index);
    const { ondrag, ondrop } = this.#dragged((to) => ({ via: via.toSpliced(i, 0, this.#viaAt(to)) }));
    return { move: ondrag, drop: ondrop };
  }

  #dragged(changesAt) {
    return {
      ondrag: (at) => {
        const first = !this.dragging;
        this.dragging = true;
        if (first) this.#past.push(this.stops);
        this.change(changesAt(at));
      },
      ondrop: () => {
        this.dragging = false;
        this.#mark(), this.#onchange();
      },
    };
  }

  #become(stops) {
    this.stops = stops;
    this.#changedAt ??= performance.now();
    this.#onbusy(true);
    if (!this.dragging) this.#mark();
    return this.#plan();
  }

  #mark() {
    const map = this.#map, { via } = this.stops;
    for (const [end, kind, text] of [["from", "start", "A"], ["to", "end", "B"]]) {
      const stop = this.stops[end];
      if (stop?.at) map.marker(end, stop.at, { kind, text, label: `The ${kind}: ${stop.name}`, ...this.#dragged((at) => ({ [end]: this.endAt(at) })) });
      else map.remove(end);
    }
    via.forEach((stop, i) => stop.at && map.marker(`via${i}`, stop.at, {
      kind: "via", label: `${stop.name}. Double click, or press Delete, to remove`, onremove: () => this.removeVia(i),
      ...this.#dragged((at) => ({ via: this.stops.via.with(i, this.#viaAt(at)) })),
    }));
    map.keepMarkers("via", via.length);
  }

  #plan = newestOnly(async () => {
    const { journey, stops } = this, start = this.#changedAt;
    this.#changedAt = null;
    let route = null, refusal = "";
    try {
      if (stops.kept) route = this.#named(await get(`${about("/routes/kept")}&kept=${stops.kept}`), stops);
      else if (journey) route = this.#placed(await post(about("/routes/plan"), journey), stops);
    } catch ({ message }) {
      refusal = message;
    }
    // A slow answer is not shown under newer stops. In a drag, any line is better than none.
    if (stops !== this.stops && !this.dragging) return;
    Object.assign(this, { route, refusal });
    this.#map.line("route", thinned(route?.line ?? [], 0.2), { kind: "route" });
    // A route may stop short of a place, so a dotted line joins each end to its place.
    for (const [end, i] of [["from", 0], ["to", -1]]) this.#map.line(`${end} tie`, route ? [stops[end].at, route.line.at(i)] : [], { colour: "#1f6fd0", dash: [0.1, 6] });
    this.#onchange();
    this.#onbusy(this.#changedAt !== null);
    requestAnimationFrame(() => setTimeout(() => performance.measure("route redrawn", { start })));
  });

  // named fills in the stops of a stored route.
  #named(route, stops) {
    const all = route.names.map((name, i) => this.stopOf({ name, at: this.#map.fromLonLat(route.stops[i]) }));
    Object.assign(stops, { from: all[0], via: all.slice(1, -1), to: all.at(-1), prefer: preferenceOf(route.fewest_turns, route.quietest) });
    stops.travel &&= { as: route.as || "cyclist", noSteps: route.no_steps };
    this.#mark();
    return this.#placed(route, stops);
  }

  // placed also finds the points of stops that were known only by name, as those of a draft are.
  #placed(route, stops) {
    const { from, via, to } = stops, local = (lonLat) => this.#map.fromLonLat(lonLat), unplaced = [from, ...via, to].some((stop) => !stop.at);
    [from, ...via, to].forEach((stop, i) => stop.at ??= local(route.stops[i]));
    if (unplaced) this.#mark();
    return { ...route, line: route.path.map(local), planned: stops };
  }
}
