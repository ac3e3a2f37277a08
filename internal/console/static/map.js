// The map widget: a town from above, with lines, dots and markers over it.
// Every point is [x, z] in the town's metres.

import { element, get } from "./console.js";
import { Chart, boxOf, distance, pairs, pavementScale, trace } from "./map-chart.js";

const lineKinds = {
  route: { colour: "#1f6fd0", width: 5, casing: true }, plan: { colour: "#1f6fd0", width: 7, opacity: 0.35 },
  track: { colour: "#c2500f", width: 3 }, other: { colour: "#7b6aa8", width: 2.5, opacity: 0.8 }, walk: { colour: "#22693a", width: 3, dash: [7, 6] },
};
const dotKinds = {
  checkpoint: { colour: "#fff", rim: "#1f6fd0" }, reached: { colour: "#22693a" }, wrong: { colour: "#a52a22", radius: 6 },
  shopper: { colour: "#5b4a94" }, staff: { colour: "#fff", rim: "#22693a", radius: 3.5 },
};
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Scales are pixels a metre; beyond is how many metres past its edge a chart can be moved.
const townRange = { mostScale: 16, fittedScale: 4, beyond: 400 };
const slop = 4; // pixels that a pointer may move in a click
const quickPaint = 14; // ms; a town that takes longer is slid as a picture until the hand rests
const rest = 120; // ms

export class TownMap {
  chart = null;
  scale = 1;
  onclick = null;
  ongrab = null;
  #middle = [0, 0];
  #size = [0, 0];
  #drawings = new Map();
  #markers = new Map();
  #painted = null; // the view that the town's canvas shows, and how long it took
  #wanted = null; // points to fit once the map has a size
  #frame = 0;
  #timer = 0;

  constructor(root, { label = "Map", range = townRange } = {}) {
    const button = (text, name, onclick) => element("button", { type: "button", "aria-label": name, title: name, onclick }, text);
    this.root = root, this.range = range;
    this.town = element("canvas"), this.over = element("canvas");
    this.surface = element("div", {
      class: "map-surface", tabindex: 0, role: "application",
      "aria-label": `${label}. Arrow keys move it, plus and minus zoom, and Enter chooses the spot in its middle.`,
      onkeydown: (event) => this.#key(event), onpointerdown: (event) => this.#press(event),
    }, this.town, this.over);
    this.pins = element("div", { class: "map-pins" });
    this.bar = element("span", { class: "map-scale" }), this.credit = element("span", { class: "map-credit" });
    root.classList.add("map");
    root.append(this.surface, this.pins, this.bar, this.credit, element("div", { class: "map-buttons" },
      button("+", "Zoom in", () => this.#zoom(1.6)), button("−", "Zoom out", () => this.#zoom(1 / 1.6)),
      button("All", "Show all of it", () => this.chart && this.fit([...pairs(this.chart.box)]))));
    root.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#zoom(2 ** (-Math.max(-200, Math.min(200, event.deltaY * (event.deltaMode ? 30 : 1))) / 300), this.#pointed(event));
    }, { passive: false });
    new ResizeObserver(() => this.#resize()).observe(root);
  }

  async load(address, options) {
    this.root.ariaBusy = "true";
    try {
      this.show(new Chart(await get(address)), options);
    } finally {
      this.root.ariaBusy = null;
    }
  }

  // show takes anything that has a Chart's box, credit, paint and label.
  show(chart, { keepView = false } = {}) {
    this.chart = chart;
    this.credit.textContent = this.chart.credit && `Map data ${this.chart.credit}`;
    this.#painted = null;
    if (!keepView) this.fit([...pairs(this.chart.box)]);
    this.#refresh();
  }

  get middle() { return this.#middle; }
  fromLonLat(lonLat) { return this.chart.fromLonLat(lonLat); }
  toLonLat(at) { return this.chart.toLonLat(at); }
  buildingAt(at) { return this.chart.buildingAt(at); }

  // place writes a point as Pedal reads a place.
  place(at) { return this.toLonLat(at).reverse().map((degrees) => degrees.toFixed(7)).join(); }

  toPixels(at) { return at.map((metres, i) => (metres - this.#middle[i]) * this.scale + this.#size[i] / 2); }
  #toMetres(pixels) { return pixels.map((value, i) => (value - this.#size[i] / 2) / this.scale + this.#middle[i]); }

  #pointed({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return this.#toMetres([clientX - left, clientY - top]);
  }

  // draw keeps a drawing of one's own, which is given a canvas in metres at every redraw.
  draw(id, drawing) {
    this.#drawings.set(id, drawing);
    this.#refresh();
  }

  line(id, points, options = {}) {
    const { colour, width = 3, dash = [], opacity = 1, casing } = { ...lineKinds[options.kind ?? "track"], ...options };
    const path = trace(new Path2D(), points);
    this.draw(id, (pen) => {
      pen.globalAlpha = opacity;
      pen.setLineDash(dash.map((pixels) => pixels / this.scale));
      // From close by, a white casing would hide the pavement under the line.
      if (casing && this.scale <= pavementScale) Object.assign(pen, { strokeStyle: "#fff", lineWidth: (width + 3) / this.scale }).stroke(path);
      Object.assign(pen, { strokeStyle: colour, lineWidth: width / this.scale }).stroke(path);
    });
  }

  dots(id, points, options = {}) {
    const { colour, radius = 4, rim = "#fff" } = { ...dotKinds[options.kind ?? "checkpoint"], ...options };
    this.draw(id, (pen) => {
      Object.assign(pen, { fillStyle: colour, strokeStyle: rim, lineWidth: 1.5 / this.scale });
      for (const [x, z] of points) {
        pen.beginPath(), pen.arc(x, z, radius / this.scale, 0, 2 * Math.PI);
        pen.fill(), pen.stroke();
      }
    });
  }

  // marker puts a pin down, or moves it. With ondrag or ondrop it can be dragged, and moved by arrow keys. shift is pixels to the right.
  marker(id, at, options = {}) {
    const marker = this.#markers.get(id) ?? this.#newMarker(options.ondrag || options.ondrop);
    this.#markers.set(id, Object.assign(marker, { at, options }));
    const { pin } = marker, { kind = "pin", text = "", label = kind, heading = 0 } = options;
    pin.className = `map-marker ${kind}`, pin.ariaLabel = pin.title = label;
    if (pin.textContent !== text) pin.textContent = text;
    pin.style.rotate = `${-heading}rad`;
    this.#seat(marker);
  }

  #newMarker(draggable) {
    const marker = { pin: draggable ? element("button", { type: "button" }) : element("span", { role: "img" }) };
    const move = (at) => {
      marker.at = at;
      this.#seat(marker);
      marker.options.ondrag?.(at);
    };
    const drop = (at) => marker.options.ondrop?.(at);
    if (draggable) {
      marker.pin.addEventListener("pointerdown", (event) => this.#drag(event, { move, drop }));
      marker.pin.addEventListener("dblclick", () => marker.options.onremove?.());
      marker.pin.addEventListener("keydown", (event) => {
        if (event.key === "Delete" || event.key === "Backspace") return marker.options.onremove?.();
        if (!arrows[event.key]) return;
        event.preventDefault();
        move(marker.at.map((metres, i) => metres + arrows[event.key][i] * (event.shiftKey ? 48 : 12) / this.scale));
        this.follow(marker.at);
      });
      marker.pin.addEventListener("keyup", (event) => arrows[event.key] && drop(marker.at));
    }
    this.pins.append(marker.pin);
    return marker;
  }

  #seat({ pin, at, options: { shift = 0 } }) {
    const [x, y] = this.toPixels(at);
    pin.style.translate = `${x + shift}px ${y}px`;
  }

  // keepMarkers removes those whose ids start with a prefix and a number of count or more.
  keepMarkers(prefix, count) {
    for (let i = count; this.#markers.has(prefix + i); i++) this.remove(prefix + i);
  }

  focus(id) { this.#markers.get(id)?.pin.focus(); }

  remove(id) {
    this.#markers.get(id)?.pin.remove();
    this.#markers.delete(id);
    if (this.#drawings.delete(id)) this.#refresh();
  }

  fit(points) {
    this.#wanted = this.#size[0] ? null : points;
    if (this.#wanted || !points.length) return;
    const [west, north, east, south] = boxOf(points), margin = 70;
    const scale = Math.min((this.#size[0] - margin) / (east - west), (this.#size[1] - margin) / (south - north), this.range.fittedScale);
    this.centreOn([(west + east) / 2, (north + south) / 2], scale);
  }

  // follow keeps a point in view, and moves the map only when it nears the edge.
  follow(at) {
    if (this.toPixels(at).some((pixels, i) => Math.abs(pixels / this.#size[i] - 0.5) > 0.4)) this.centreOn(at);
  }

  centreOn(at, scale = this.scale) {
    this.#wanted = null; // or a fit that waits for the map's size would undo this
    const box = this.chart?.box ?? [-1e4, -1e4, 1e4, 1e4], { beyond, mostScale } = this.range;
    const least = Math.min(...this.#size) / (Math.max(box[2] - box[0], box[3] - box[1]) + 2 * beyond) / 1.5;
    this.scale = Math.max(least, Math.min(scale, mostScale), 1e-3);
    this.#middle = at.map((metres, i) => Math.max(box[i] - beyond, Math.min(metres, box[i + 2] + beyond)));
    this.#refresh();
  }

  #zoom(factor, about = this.#middle) {
    const before = this.toPixels(about);
    this.centreOn(this.#middle, this.scale * factor);
    this.#hold(about, before);
  }

  // holdAt moves the map so that a point is at some shares of its width and height.
  holdAt(at, shares) { this.#hold(at, shares.map((share, i) => share * this.#size[i])); }

  // hold moves the map so that a point of the town is at some pixels.
  #hold(at, pixels) { this.centreOn(at.map((metres, i) => metres - (pixels[i] - this.#size[i] / 2) / this.scale)); }

  #key(event) {
    const step = (event.shiftKey ? 6 : 48) / this.scale;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrows[event.key]) this.centreOn(this.#middle.map((metres, i) => metres + arrows[event.key][i] * step));
    else if (event.key === "+" || event.key === "=") this.#zoom(1.6);
    else if (event.key === "-") this.#zoom(1 / 1.6);
    else if (event.key === "Enter" && this.chart) this.onclick?.(this.#middle);
    else return;
    event.preventDefault();
  }

  #press(event) {
    if (event.button !== 0 || !this.chart) return;
    const held = this.#pointed(event);
    const pan = { move: (at) => this.#hold(held, this.toPixels(at)) };
    this.#drag(event, this.ongrab?.(held) ?? pan, () => this.onclick?.(held));
  }

  #drag(press, { move, drop }, click) {
    const over = new AbortController(), listen = (type, act) => press.currentTarget.addEventListener(type, act, { signal: over.signal });
    let last = null;
    press.currentTarget.setPointerCapture(press.pointerId);
    listen("pointermove", (event) => {
      if (last || distance([event.clientX, event.clientY], [press.clientX, press.clientY]) > slop) move?.(last = this.#pointed(event));
    });
    for (const type of ["pointerup", "pointercancel"]) {
      listen(type, () => {
        over.abort();
        if (last) drop?.(last);
        else if (type === "pointerup") click?.();
      });
    }
  }

  #resize() {
    this.#size = [this.root.clientWidth, this.root.clientHeight];
    for (const canvas of [this.town, this.over]) [canvas.width, canvas.height] = this.#size.map((pixels) => pixels * devicePixelRatio);
    this.#painted = null;
    if (this.#wanted) this.fit(this.#wanted);
    this.#refresh();
  }

  #refresh() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (!this.#size[0] || !this.chart) return;
      this.#showTown();
      const pen = this.#penInMetres(this.over);
      for (const drawing of this.#drawings.values()) {
        pen.save(), drawing(pen), pen.restore();
      }
      this.#markers.forEach((marker) => this.#seat(marker));
    });
  }

  #penInMetres(canvas) {
    const pen = canvas.getContext("2d"), [x, y] = this.toPixels([0, 0]), ratio = devicePixelRatio;
    pen.reset();
    pen.setTransform(this.scale * ratio, 0, 0, this.scale * ratio, x * ratio, y * ratio);
    pen.lineCap = pen.lineJoin = "round";
    return pen;
  }

  #showTown() {
    const was = this.#painted;
    if (was?.scale === this.scale && was.middle === this.#middle) return;
    clearTimeout(this.#timer);
    if (!was || was.took < quickPaint) return this.#paintTown();
    const [x, y] = this.toPixels(was.corner);
    this.town.style.transform = `translate(${x}px, ${y}px) scale(${this.scale / was.scale})`;
    this.#timer = setTimeout(() => this.#paintTown(), rest);
  }

  #paintTown() {
    const began = performance.now(), corner = this.#toMetres([0, 0]), view = [...corner, ...this.#toMetres(this.#size)];
    const pen = this.#penInMetres(this.town);
    this.chart.paint(pen, view, this.scale);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.chart.label(pen, view, this.scale, (at) => this.toPixels(at));
    this.town.style.transform = "";
    // A canvas does its work after this returns, so the time is taken once the frame is out.
    const painted = this.#painted = { middle: this.#middle, scale: this.scale, corner, took: Infinity };
    setTimeout(() => painted.took = performance.now() - began);

    const metres = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].find((length) => length * this.scale > 50) ?? 10000;
    this.bar.textContent = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
    this.bar.style.width = `${metres * this.scale}px`;
  }
}
