import { $, element } from "./console.js";
import { station, watch } from "./controls.js";
import "./readiness.js";

watch(({ live }) => $("#busy")?.toggleAttribute("hidden", !live || live.stage === "over"));

$("#quit").addEventListener("done", (event) => {
  event.preventDefault();
  station.closed = true;
  $("main").replaceChildren(element("h1", {}, "Pedal is closed"), element("p", {}, "Everything is saved. You can close this page."));
});
