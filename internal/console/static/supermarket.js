// Choosing a patient brings back the shop and the way of moving of their last visit, and leaves the dials as they are.

import { $, say } from "./console.js";

const patient = $("[name=patient]");

patient.addEventListener("change", async () => {
  const chosen = patient.value;
  try {
    const reply = await fetch(`/supermarket?patient=${encodeURIComponent(chosen)}`);
    const options = $("#shop-options", new DOMParser().parseFromString(await reply.text(), "text/html"));
    if (options && patient.value === chosen) $("#shop-options").replaceWith(options);
  } catch {
    say("Pedal did not answer, so check the shop and the way of moving yourself.", "bad");
  }
});
