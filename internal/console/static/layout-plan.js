// A layout from above, as a chart for the map widget.

import { endsOf, frameOf, same, sizes, thingsOf } from "./layout-things.js";

const inks = { ground: "#e6e5de", floor: "#fff", grid: "#eeeee9", wall: "#3d4846", rail: "#7d8784", shelf: "#dad8d0", lane: "#fcf0d6", chosen: "#1f6fd0", bad: "#c22f25", words: "#1f2d2b" };
const goodsInks = {
  fruit: "#f2a65a", vegetables: "#8cc474", bakery: "#d9b382", dairy: "#bcdcf2", meat: "#e99c9c", frozen: "#8fd3d6",
  tins: "#b3b8c9", pasta: "#efd777", breakfast: "#e6c0dc", drinks: "#8fb0e6", snacks: "#c7a6e3", household: "#b9d3b0",
};

const fill = (pen, colour, ...box) => Object.assign(pen, { fillStyle: colour }).fillRect(...box);

function arrow(pen, colour, x, z) {
  pen.fillStyle = colour;
  pen.fill(new Path2D(`M${x} ${z - 0.55} l0.5 0.6 h-0.3 v0.5 h-0.4 v-0.5 h-0.3 z`));
}

function ring(pen, x, z) {
  Object.assign(pen, { strokeStyle: "#b08a3c", lineWidth: 0.06 });
  pen.beginPath(), pen.arc(x, z, 0.25, 0, 2 * Math.PI), pen.stroke();
}

// Each painter draws a thing about its middle, facing up the page.
const painters = {
  shelf(pen, { Goods: [front, back, left, right] }, [x, z, width, depth]) {
    const end = 0.3, deep = front && back ? depth / 2 : depth * 0.7;
    fill(pen, inks.shelf, x, z, width, depth);
    if (front) fill(pen, goodsInks[front], x, z, width, deep);
    if (back) fill(pen, goodsInks[back], x, -z - deep, width, deep);
    if (left) fill(pen, goodsInks[left], x, z, end, depth);
    if (right) fill(pen, goodsInks[right], -x - end, z, end, depth);
    Object.assign(pen, { strokeStyle: inks.rail, lineWidth: 0.05 }).strokeRect(x, z, width, depth);
  },
  counter(pen, { Places }, [x, z, width, depth]) {
    const lane = -x - sizes["lane-width"] / 2;
    fill(pen, inks.lane, x, z, width, depth);
    fill(pen, "#aeb6b3", x, z, width - sizes["lane-width"], sizes["counter-length"]);
    arrow(pen, "#b08a3c", lane, 0);
    for (let place = 0; place < Math.min(Places, 30); place++) ring(pen, lane, -z + (place + 0.7) * sizes.spacing);
  },
  queue(pen, _, [x, z, width, depth]) {
    fill(pen, inks.lane, x, z, width, depth);
    arrow(pen, "#b08a3c", 0, z + 0.6);
    for (let along = width / 2 + sizes.spacing; along < Math.min(depth, 60); along += sizes.spacing) ring(pen, 0, z + along);
  },
  carts(pen, _, [x, z, width, depth]) {
    fill(pen, "#c6d3dc", x, z, width, depth);
    fill(pen, "#7f97a8", x, z, width, 0.3);
  },
  wall: (pen, _, box) => fill(pen, inks.wall, ...box),
  rail: (pen, _, [, z, , depth]) => fill(pen, inks.rail, -0.05, z, 0.1, depth),
  gate(pen, _, [x, , width]) {
    fill(pen, "#9fd0ae", x, -0.1, width, 0.2);
    arrow(pen, "#22693a", 0, 0);
  },
  door(pen, { Exit }, [x, , width]) {
    fill(pen, Exit ? "#d3c9ee" : "#9fd0ae", x, -0.25, width, 0.5);
    arrow(pen, Exit ? "#5b479a" : "#22693a", 0, 0);
  },
};

export class ShopPlan {
  credit = "";
  #layout;
  #things;
  #chosen;
  #faulty;

  constructor(layout, chosen, faulty) {
    const { X, Z } = layout.Shop.Size;
    this.#layout = layout, this.#chosen = chosen, this.#faulty = faulty;
    this.#things = thingsOf(layout).map((thing) => ({ ...thing, ...frameOf(thing, layout) }));
    this.box = [0, 0, X, Z + sizes["row-depth"]];
  }

  #each(pen, paint) {
    for (const thing of this.#things) {
      pen.save(), pen.translate(...thing.at), pen.rotate(thing.facing);
      paint(thing);
      pen.restore();
    }
  }

  paint(pen, [west, north, east, south], scale) {
    const { X, Z } = this.#layout.Shop.Size, { wall, forecourt } = sizes;
    fill(pen, "#d9d8d0", west, north, east - west, south - north);
    fill(pen, inks.ground, -forecourt, -forecourt, X + 2 * forecourt, Z + 2 * forecourt);
    fill(pen, inks.wall, -wall, -wall, X + 2 * wall, Z + 2 * wall);
    fill(pen, inks.floor, 0, 0, X, Z);
    for (let x = 1; x < Math.min(X, east); x++) fill(pen, inks.grid, x, 0, 1 / scale, Z);
    for (let z = 1; z < Math.min(Z, south); z++) fill(pen, inks.grid, 0, z, X, 1 / scale);
    this.#each(pen, ({ kind, value, box }) => painters[kind](pen, value, box));
    this.#each(pen, (thing) => {
      const outline = (colour, out) => {
        const [x, z, width, depth] = thing.box, margin = out / scale;
        Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 / scale }).strokeRect(x - margin, z - margin, width + 2 * margin, depth + 2 * margin);
      };
      if (this.#faulty.some((other) => same(other, thing))) fill(pen, `${inks.bad}44`, ...thing.box), outline(inks.bad, 1);
      if (!same(thing, this.#chosen)) return;
      outline(inks.chosen, 4);
      pen.fillStyle = inks.chosen;
      if ("Facing" in thing.value) pen.fill(new Path2D(`M0 ${thing.box[1] - 13 / scale} l${7 / scale} ${9 / scale} h${-14 / scale} z`)); // its front
    });
    const chosen = this.#things.find((thing) => same(thing, this.#chosen))?.value ?? {};
    for (const end of endsOf(chosen)) fill(pen, inks.chosen, chosen[end].X - 6 / scale, chosen[end].Z - 6 / scale, 12 / scale, 12 / scale);
  }

  label(pen, _, scale, toPixels) {
    if (scale < 8.5) return; // names would hide the shelves
    Object.assign(pen, { font: "11px Segoe UI, system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: inks.words });
    for (const { list, index, kind, value, at, facing, box: [, , width, depth] } of this.#things) {
      const text = { shelf: value.Name || [...new Set(value.Goods)].filter(Boolean).join(", "), counter: value.Name, carts: "Carts" }[kind];
      const lengthways = kind === "counter", chosen = same({ list, index }, this.#chosen), room = (lengthways ? sizes["counter-length"] : width) * scale;
      if (!text || chosen || pen.measureText(text).width > room + 4) continue;
      pen.save(), pen.translate(...toPixels(at)), pen.rotate(facing);
      if (lengthways) pen.translate(-sizes["lane-width"] / 2 * scale, 0);
      else if (depth * scale < 11) pen.translate(0, -depth / 2 * scale - 7); // too thin to write on
      const angle = facing + (lengthways ? Math.PI / 2 : 0), upsideDown = Math.cos(angle + 0.01) < 0;
      pen.rotate(angle - facing + (upsideDown ? Math.PI : 0));
      pen.fillText(text, 0, 0.5);
      pen.restore();
    }
  }
}
