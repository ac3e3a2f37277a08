import { $, $$ } from "./console.js";
import { station, watch, write } from "./controls.js";

for (const form of $$(".steps form")) {
  form.addEventListener("done", (event) => {
    event.preventDefault();
    const step = form.parentElement;
    step.className = "done";
    $("output", form).textContent = event.detail.say;
    (step.nextElementSibling ?? step.parentElement.nextElementSibling).querySelector("[name=answer], button").focus();
  });
}

if ($("#speed")) {
  station.every = 125;
  watch(({ equipment }) => {
    const bike = equipment?.bike, heard = bike?.state === "ok", turn = Math.round(Math.abs(bike?.steer) * 100);
    write($("#speed"), heard ? `${(bike.speed_mps * 3.6).toFixed(1)} km/h` : "not heard");
    write($("#steer"), !heard ? "–" : turn ? `${turn}% ${bike.steer < 0 ? "left" : "right"}` : "straight");
  });
}
