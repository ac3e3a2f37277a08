// What the live page says of a ride or a visit.

import { clock } from "./console.js";

const skip = ["Skip", "key", "Backspace"];

// Each answer is a label, an order and its key.
const questions = {
  sight: () => ["Sight: can they read K H R D? Adjust the headset until they can.", [["They can read it", "key", "Enter"]]],
  hearing: () => ["Hearing: the guide asks them to raise a hand. Set the volume until they do.", [["They can hear: let them ride", "key", "Enter"]]],
  pointing: ({ said }) => [`The guide asks: “${said}”`, [["They are looking that way", "key", "Enter"], skip]],
  landmark: ({ said }) => [`The guide asks: “${said}”`, [["They say yes", "key", "1"], ["They say no", "key", "0"], skip]],
  order: ({ prompt }) => ["Read these out, and press them in the order that they give.",
    [...prompt.split("\n").slice(1).map((line) => [line.slice(1).trim(), "key", line[0]]), skip]],
};

// withoutKeys drops what a prompt says of the keys of the rider's window.
const withoutKeys = (prompt) => prompt.replace(/[.;] (Space|Esc) .*$/s, ".");

export function bannerOf(live) {
  const { stage, visit } = live;
  if (live.warning) return { kind: "bad", text: live.warning };
  if (stage === "over") return { text: "It is over. They wait in a calm place until you start the next." };
  if (stage === "loading") return { text: "Getting the scenery ready. They see the calm view." };
  if (live.question) {
    const [text, answers] = questions[live.question](live);
    return live.rider ? { text } : { kind: "warn", text, answers }; // a simulated rider answers for itself
  }
  if (visit?.ending) return { kind: "warn", text: "The visit is over. Ask for their distress one last time, and record it.", answers: [["Go without it", "stop"]] };
  if (live.prompt) return { kind: "warn", text: withoutKeys(live.prompt).replace(/^(Paused|Calm: .*)\.$/, "$1. They see the calm view until you go on.") };
  if (stage === "asking") return { text: "The guide is speaking." };
  if (visit?.ask_for_distress && !live.rider) return { kind: "warn", text: "Ask for their distress, from 0 to 100, and record it." };
  if (live.rest_due && !live.rider) return { kind: "warn", text: "They have worn the headset for a while. Offer a rest, and ask how they feel." };
  if (live.refusal) return { kind: "warn", text: live.refusal };
  return { kind: "good", text: `${visit ? "Shopping" : "Riding"}. Space or F9 pauses.` };
}

const given = (rows) => rows.filter(([, value]) => value !== undefined && value !== null && value !== false).map(([name, value]) => [name, String(value)]);

export function figuresOf(live, equipment) {
  const { visit } = live, heart = equipment?.bike.heart_bpm, routed = live.phase === "train" || live.phase === "evaluate";
  return given([
    ["Time", clock(Math.round(live.clock_s))],
    ...visit ? [
      ["Distress", visit.distress < 0 ? "–" : visit.distress], ["Shoppers", visit.inside],
      ["List", visit.items > 0 && (visit.paid ? "paid" : visit.queueing ? "queueing" : `${visit.items_got} of ${visit.items}`)],
    ] : [
      ["Speed", `${(live.speed_mps * 3.6).toFixed(0)} km/h`], ["Of the route", routed && `${Math.round(live.progress * 100)}%`],
      ["Wrong turns", routed && (live.result?.wrong_turns ?? live.wrong_turns)],
    ],
    ["Heart", heart && Math.round(heart)],
  ]);
}

export const endings = {
  arrival: "Arrived", time_cap: "The time was up", patient: "The patient asked to stop", operator: "You stopped it",
  sickness: "Stopped: they felt sick", fault: "Stopped by a fault", interruption: "Interrupted",
};

const outOf = (some, all) => some != null && `${some} of ${all}`;

export function resultOf({ result: ride, visited: visit }) {
  if (visit) {
    return {
      outcome: visit.ended_by === "arrival" ? "Paid and left" : endings[visit.ended_by] ?? "Over",
      measures: given([
        ["Time", clock(Math.round(visit.duration_s))], ["Items right", outOf(visit.items_right, visit.items_right + visit.items_missed)], ["Items not on the list", visit.items_wrong],
        ["Queueing", visit.queueing_s > 0 && clock(visit.queueing_s)], ["Distress at the start", visit.distress_start], ["Distress at its peak", visit.distress_peak],
        ["Distress at the end", visit.distress_end], ["Calls for calm", visit.calms],
      ]),
    };
  }
  if (!ride) return { outcome: "It did not run", measures: [] };
  return {
    outcome: endings[ride.ended_by] ?? "Over",
    measures: given([
      ["Time", clock(Math.round(ride.duration_s))], ["Distance", `${Math.round(ride.distance_m)} m`], ["Checkpoints", outOf(ride.checkpoints_reached, ride.checkpoints)],
      ["Wrong turns", ride.wrong_turns], ["Efficiency", ride.efficiency != null && `${Math.round(ride.efficiency * 100)}%`], ["Hints", ride.hints], ["Pauses", ride.pauses],
      ["Worst sickness", outOf(ride.sickness_peak, 20)], ["Pointing error", ride.pointing_absolute_deg != null && `${Math.round(ride.pointing_absolute_deg)}°`],
      ["Landmarks recalled", outOf(ride.landmark_hits, ride.landmarks_seen)],
    ]),
  };
}
