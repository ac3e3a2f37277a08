// The tab that shows the grid, and how each search fared on it.

import { $, element, post } from "./console.js";
import { about } from "./workbench.js";

const names = { dijkstra: "Dijkstra", astar: "A*", tobs: "TOBS", theta: "Theta*", "jps+": "JPS+", corridor: "Corridor", hierarchy: "Hierarchy" };

// painted is a raster as a picture. Its runs are clear and set in turn.
function painted({ width, height, runs }, colours) {
  const pixels = new ImageData(width, height), words = new Uint32Array(pixels.data.buffer);
  const inks = colours.map((rgba) => new Uint32Array(Uint8Array.from(rgba).buffer)[0]);
  runs.reduce((from, run, i) => (words.fill(inks[i % 2], from, from + run), from + run), 0);
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

export class Searches {
  #asking = new AbortController();
  #map;

  constructor(map) { this.#map = map; }

  hide() {
    this.#asking.abort();
    for (const id of ["grid", "visited", "searched"]) this.#map.remove(id);
  }

  async show(journey) {
    const status = $("#comparing"), tell = (words) => Object.assign(status, { textContent: words, hidden: !words });
    this.hide();
    $("#compared").hidden = true;
    if (!journey) return tell("Draw a route first.");
    tell("Running each search…");
    this.#asking = new AbortController();
    try {
      const { grid, searches } = await post(about("/routes/compare"), journey, { signal: this.#asking.signal });
      this.#lay("grid", grid, [[170, 176, 173, 255], [255, 255, 255, 255]]);
      $("#compared tbody").replaceChildren(...searches.map((search, i) => this.#row(search, i === 0)));
      this.#choose(searches[0]);
      $("#compared").hidden = false;
      tell("");
    } catch (refusal) {
      if (refusal.name !== "AbortError") tell(refusal.message);
    }
  }

  #row(search, checked) {
    const figures = [`${Math.round(search.search_path_m)} m`, search.expanded.toLocaleString("en"), `${search.search_ms.toFixed(search.search_ms < 10 ? 2 : 0)} ms`];
    const choice = element("input", { type: "radio", name: "search", checked, onchange: () => this.#choose(search) });
    return element("tr", {}, element("td", {}, element("label", {}, choice, names[search.algorithm] ?? search.algorithm)),
      ...figures.map((figure) => element("td", { class: "number" }, figure)));
  }

  #choose({ visited, path }) {
    this.#lay("visited", visited, [[0, 0, 0, 0], [240, 178, 74, 255]]);
    this.#map.line("searched", path.map((point) => this.#map.fromLonLat(point)), { colour: "#a52a22", width: 2.5 });
  }

  #lay(id, raster, colours) {
    const picture = painted(raster, colours), { origin_m: [x, z], pixel_m: side } = raster;
    this.#map.draw(id, (pen) => {
      pen.imageSmoothingEnabled = side * this.#map.scale < 1;
      pen.drawImage(picture, x, z, raster.width * side, raster.height * side);
    });
  }
}
