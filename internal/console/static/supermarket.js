// Choosing a patient brings back the shop and the way of moving of their last visit, and leaves the dials as they are.

import { $, freshPage, say } from "./console.js";

const patient = $("[name=patient]");

patient.addEventListener("change", async () => {
  const chosen = patient.value;
  try {
    const options = $("#shop-options", await freshPage(`/supermarket?patient=${encodeURIComponent(chosen)}`));
    if (options && patient.value === chosen) $("#shop-options").replaceWith(options);
  } catch {
    say("Pedal did not answer, so check the shop and the way of moving yourself.", "bad");
  }
});
