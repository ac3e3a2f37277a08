import { $, $$, freshPage } from "./console.js";
import { station, watch, write } from "./controls.js";

const form = $("#calibration"), steps = $$(".steps > li");

// One step can change what another found, as the marks do the gain.
form?.addEventListener("done", async (event) => {
  if (!event.detail.stay) return;
  event.preventDefault();
  const at = steps.indexOf(document.activeElement.parentElement);
  if (at >= 0 && (event.submitter?.hidden || event.submitter === document.activeElement)) (steps[at + 1] ? $("input, button", steps[at + 1]) : $("#save")).focus();
  $$(".steps > li", await freshPage()).forEach((fresh, i) => {
    steps[i].className = fresh.className;
    write($("output", steps[i]), $("output", fresh).textContent);
  });
});

if ($("#speed")) {
  station.every = 125;
  watch(({ equipment }) => {
    const bike = equipment?.bike, heard = bike?.state === "ok", turn = Math.round(Math.abs(bike?.steer) * 100);
    write($("#speed"), heard ? `${(bike.speed_mps * 3.6).toFixed(1)} km/h` : "not heard");
    write($("#steer"), !heard ? "–" : turn ? `${turn}% ${bike.steer < 0 ? "left" : "right"}` : "straight");
  }, () => {
    write($("#speed"), "–");
    write($("#steer"), "–");
  });
}
