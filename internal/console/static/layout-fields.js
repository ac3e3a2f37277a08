// The inputs for one thing of a layout, or for the shop itself.

import { element } from "./console.js";
import { departments, shelfKinds } from "./layout-things.js";
import { capital } from "./workbench.js";

const named = (words) => words.map((word) => [word, capital(word)]);
const goods = [["", "Empty"], ...named(departments)];

// A field is a label, a path into the thing, a width, and either choices or an input's attributes.
const text = (label, path, width) => ({ label, path, width, input: { type: "text", maxlength: 60 } });
const number = (label, path, step = 0.05, width = "") => ({ label, path, width, input: { type: "number", step } });
const choice = (label, path, choices, width = "") => ({ label, path, width, choices });
const place = (key, word = "", width = "") => [number(capital(`${word}east, m`), `${key}.X`, 0.05, width), number(capital(`${word}south, m`), `${key}.Z`, 0.05, width)];
const name = text("Name", "Name", "most"), facing = number("Facing, °", "Facing", 15);

const fieldsOf = {
  shop: () => [text("Name over the door", "Name", "most"), number("Stocked, %", "Stock", 5), number("Width, m", "Size.X", 0.1, "half"), number("Depth, m", "Size.Z", 0.1, "half")],
  shelf: () => [
    name, choice("Kind", "Kind", named(shelfKinds)), ...place("At"), facing, number("Length, m", "Size.X", 0.1), choice("Front", "Goods.0", goods),
    choice("Back", "Goods.1", goods), number("Depth, m", "Size.Z", 0.1), choice("Left end", "Goods.2", goods), choice("Right end", "Goods.3", goods),
  ],
  counter: (layout) => [
    name, number("Queue places", "Places", 1), ...place("At"), facing,
    choice("Queue", "Queue", [["", "Its own"], ...layout.Queues.map(({ Name }) => [Name, Name])], "most"),
  ],
  queue: () => [...place("Head", "head ", "half"), ...place("Tail", "tail ", "half"), name],
  carts: () => [name, number("Rows", "Rows", 1), ...place("At"), facing, choice("Used to", "Use", [["both", "Take and return carts"], ["take", "Take carts"], ["return", "Return carts"]], "most")],
  door: () => [name, choice("Way", "Exit", [[false, "In"], [true, "Out"]]), ...place("At"), number("Width, m", "Width", 0.1)],
  gate: () => [name, number("Width, m", "Width", 0.1), ...place("At"), facing],
  wall: () => [...place("From", "start ", "half"), ...place("To", "end ", "half"), name, choice("Kind", "Rail", [[false, "Wall"], [true, "Rail"]])],
};
fieldsOf.rail = fieldsOf.wall;

const read = (value, path) => path.split(".").reduce((inner, key) => inner[key], value);

function written(value, path, leaf) {
  const copy = structuredClone(value), keys = path.split("."), last = keys.pop();
  keys.reduce((inner, key) => inner[key], copy)[last] = leaf;
  return copy;
}

// Fields keeps its inputs while one thing is chosen, so that typing and focus are never disturbed.
export class Fields {
  #root;
  #onchange;
  #shown = "";
  #value = null;

  constructor(root, onchange) {
    this.#root = root, this.#onchange = onchange;
  }

  show({ list, index, kind, value }, layout) {
    const fields = fieldsOf[kind](layout), shown = JSON.stringify([list, index, fields]);
    if (shown !== this.#shown) this.#root.replaceChildren(...fields.map((field) => this.#input(field)));
    this.#shown = shown, this.#value = value;
    for (const input of this.#root.querySelectorAll("[name]")) {
      const now = read(value, input.name);
      if (input.type !== "number" || input.valueAsNumber !== now) input.value = now;
    }
  }

  #input({ label, path, width, input: attributes, choices }) {
    const input = choices
      ? element("select", { name: path }, ...choices.map(([value, words]) => element("option", { value: String(value) }, words)))
      : element("input", { name: path, autocomplete: "off", ...attributes });
    input.addEventListener("change", () => {
      let typed = choices ? choices[input.selectedIndex][0] : input.value;
      if (input.type === "number") typed = attributes.step === 1 ? Math.round(input.valueAsNumber) : input.valueAsNumber;
      if (Number.isNaN(typed)) input.value = read(this.#value, path);
      else this.#onchange(written(this.#value, path, typed));
    });
    return element("label", { class: width }, label, input);
  }
}
