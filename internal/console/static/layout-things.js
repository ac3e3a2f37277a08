// The things in a layout: what each kind is made of, where it stands, and how it moves.
// A layout is market.Layout as JSON. A thing is named by its list there and its index.

import { $, $$ } from "./console.js";
import { capital } from "./workbench.js";

const words = (text) => text.trim().split(" ");
export const departments = words($("#kit").dataset.departments), shelfKinds = words($("#kit").dataset.kinds);
export const sizes = Object.fromEntries($$("#kit data").map((size) => [size.textContent, Number(size.value)]));

// The lists are in the order of drawing. Each kind is the word that a problem has for it.
export const listOf = { counter: "Counters", queue: "Queues", carts: "Deposits", shelf: "Shelves", wall: "Walls", rail: "Walls", gate: "Gates", door: "Doors" };
export const lists = [...new Set(Object.values(listOf))];

const kindOf = (list, value) => list === "Walls" && value.Rail ? "rail" : Object.keys(listOf).find((kind) => listOf[kind] === list);

export const thingsOf = (layout) => lists.flatMap((list) => layout[list].map((value, index) => ({ list, index, value, kind: kindOf(list, value) })));
export const same = (a, b) => a?.list === b?.list && a?.index === b?.index;
export const titleOf = ({ kind, index, value }) => value.Name || `${kind === "counter" ? "Till" : capital(kind)} ${index + 1}`;

const snap = (metres) => Math.round(metres * 20) / 20;
const point = (x, z) => ({ X: snap(x), Z: snap(z) });
const degree = Math.PI / 180;

// endsOf names the two points of a wall or a queue, and is empty for what stands at one point.
export const endsOf = (value) => [["From", "To"], ["Head", "Tail"]].find(([end]) => end in value) ?? [];

export function fresh(kind, [x, z], layout) {
  const At = point(x, z), ends = [point(x - 2, z), point(x + 2, z)];
  const value = {
    shelf: { Kind: "gondola", At, Size: { X: 4, Z: 1 }, Facing: 180, Goods: ["tins", "pasta", "", ""], Boards: null },
    counter: { At, Facing: layout.Counters[0]?.Facing ?? 180, Places: 3, Queue: "" },
    queue: { Head: ends[1], Tail: ends[0] },
    carts: { At, Facing: 0, Rows: 3, Use: "both" },
    door: { At, Width: 2.4, Exit: false },
    gate: { At, Width: 2.4, Facing: 0 },
    rail: { From: ends[0], To: ends[1], Rail: true },
    wall: { From: ends[0], To: ends[1], Rail: false },
  }[kind];
  return moved({ Name: kind === "queue" ? freeName("Queue 1", layout.Queues) : "", ...value }, [0, 0], layout);
}

// freeName counts a name on until no other has it.
export function freeName(name, others) {
  while (name && others.some((other) => other.Name === name)) name = /\d$/.test(name) ? name.replace(/\d+$/, (n) => Number(n) + 1) : `${name} 2`;
  return name;
}

// nearestWall is the outer wall nearest to a point: the way that it faces indoors, and the point's foot on it.
function nearestWall({ X, Z }, { Shop: { Size } }) {
  const x = Math.max(0, Math.min(X, Size.X)), z = Math.max(0, Math.min(Z, Size.Z));
  const walls = [[180, x, 0], [270, Size.X, z], [0, x, Size.Z], [90, 0, z]].map(([facing, X, Z]) => ({ facing, foot: { X, Z } }));
  return walls.sort((a, b) => Math.hypot(a.foot.X - X, a.foot.Z - Z) - Math.hypot(b.foot.X - X, b.foot.Z - Z))[0];
}

// moved shifts a thing, or only the ends that are named. A door stays in an outer wall.
export function moved(value, [east, south], layout, keys = value.At ? ["At"] : endsOf(value)) {
  const next = { ...value };
  for (const key of keys) next[key] = point(value[key].X + east, value[key].Z + south);
  if ("Exit" in value) next.At = nearestWall(next.At, layout).foot;
  return next;
}

export const canTurn = (value) => !("Exit" in value);

export function turned(value, degrees) {
  if ("Facing" in value) return { ...value, Facing: (value.Facing + degrees + 360) % 360 };
  const next = { ...value }, [a, b] = endsOf(value).map((end) => value[end]), cos = Math.cos(degrees * degree), sin = Math.sin(degrees * degree);
  for (const end of endsOf(value)) {
    const x = (a.X + b.X) / 2, z = (a.Z + b.Z) / 2, dx = value[end].X - x, dz = value[end].Z - z;
    next[end] = point(x + dx * cos - dz * sin, z + dx * sin + dz * cos);
  }
  return next;
}

// frameOf is a thing's middle, its facing in radians clockwise from north, and the box that it
// takes up: left, front, width and depth, as seen when it faces up the page.
export function frameOf({ kind, value }, layout) {
  const centred = (width, depth) => [-width / 2, -depth / 2, width, depth];
  const [a, b] = endsOf(value).map((end) => value[end]);
  if (a) {
    const length = Math.hypot(a.X - b.X, a.Z - b.Z);
    const box = kind === "queue" ? centred(sizes["lane-width"], length + sizes["lane-width"]) : centred(sizes.wall, length);
    return { at: [(a.X + b.X) / 2, (a.Z + b.Z) / 2], facing: Math.atan2(a.X - b.X, b.Z - a.Z), box };
  }
  const box = {
    shelf: () => centred(value.Size.X, value.Size.Z),
    carts: () => centred(value.Rows * sizes["row-width"], sizes["row-depth"]),
    counter: () => centred(sizes["counter-width"], sizes["counter-length"]).with(3, sizes["counter-length"] + value.Places * sizes.spacing),
  }[kind]?.() ?? centred(value.Width, 1);
  const facing = kind === "door" ? nearestWall(value.At, layout).facing + (value.Exit ? 180 : 0) : value.Facing;
  return { at: [value.At.X, value.At.Z], facing: facing * degree, box };
}

// thingAt is the thing under a point or within slack metres of it, the topmost first.
export function thingAt(layout, [x, z], slack) {
  const away = (thing) => {
    const { at, facing, box: [left, front, width, depth] } = frameOf(thing, layout), dx = x - at[0], dz = z - at[1];
    const across = dx * Math.cos(facing) + dz * Math.sin(facing), along = dz * Math.cos(facing) - dx * Math.sin(facing);
    return Math.max(left - across, across - left - width, front - along, along - front - depth, 0);
  };
  return thingsOf(layout).reverse().filter((thing) => away(thing) <= slack).sort((a, b) => away(a) - away(b))[0];
}
