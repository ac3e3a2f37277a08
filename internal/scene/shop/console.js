// What the console says of a visit to the supermarket. /static/scene.js describes each export.

import { clock } from "/static/console.js";
import { outOf, spaced } from "/static/scene.js";

export const doing = "Shopping";

export const arrival = "Paid and left";

const encounterNames = { block_shelf: "the blocked shelf", question: "the question", push_in: "pushing in" };

// obstacle is why an encounter that was ordered cannot happen as things stand, if anything.
function obstacle(event, visit) {
  if (visit.inside === 0) return "there are no shoppers";
  if (event === "question") return "";
  if (visit.paid) return "they have paid";
  if (event === "block_shelf" && visit.queueing) return "they are queueing";
  return event === "push_in" && visit.items === 0 ? "they have nothing to queue for" : "";
}

const awaited = (visit, hindered) => (visit.awaited ?? []).filter((event) => Boolean(obstacle(event, visit)) === hindered);

const named = (events) => events.map((event) => encounterNames[event]).join(", ");

export const advice = ({ visit }) => awaited(visit, false).length > 0 ? `Waiting for a chance: ${named(awaited(visit, false))}` : "";

export const warning = ({ visit }) => awaited(visit, true).map((event) => `Cannot happen now: ${encounterNames[event]}, since ${obstacle(event, visit)}.`).join(" ");

export function banner({ visit, prompt, rider }) {
  if (visit.ending) return { kind: "warn", text: "The visit is over. Ask for their distress one last time, and record it.", answers: [["Go without it", "stop"]], lastResort: true };
  if (visit.ask_for_distress && !prompt && !rider) return { kind: "warn", text: `Ask for their distress, from 0 to 100, and record it. ${warning({ visit })}`.trim() };
  return null;
}

const isAuto = (setting) => (setting ?? -1) < 0;

export const dials = ({ visit }) => ({
  ...visit.dials, ...visit.events, counters: visit.tills_open, queue: visit.queue, mood: visit.mood,
  "auto-queue": isAuto(visit.dials.queue), "auto-mood": isAuto(visit.dials.mood),
});

export const used = ({ visit }) => ({ task_done: visit.task_done });

export const figures = ({ visit }) => [
  ["Distress", visit.distress < 0 ? "–" : visit.distress], ["Shoppers", visit.inside],
  ["Task", visit.task && (visit.task_done ? "done" : "not yet")],
  ["List", visit.items > 0 && (visit.paid ? "paid" : visit.queueing ? "queueing" : `${visit.items_got} of ${visit.items}`)],
];

export function caption({ fear }) {
  if (!fear) return null;
  return [`Their fear, rated ${fear.likelihood_before}% likely${fear.defence && `. Defence to drop: ${fear.defence}`}`, fear.prediction];
}

export const dots = ({ shoppers = [], staff = [] }) => ({ shopper: shoppers, staff });

export const result = (live) => live.visited;

export const followUp = ({ fear, patient, id }) => fear && { words: "Record what happened", address: `/patients/${encodeURIComponent(patient)}/fears?visit=${id}` };

export const measures = (visit, { visit: { missed } }) => [
  ["This step", visit.verdict && (visit.verdict.passed ? "Passed" : `Not passed: ${visit.verdict.why_not}`)],
  ["The task", visit.task && (visit.task_done ? "Done" : "Not done")],
  ["Did not happen", missed && named(missed)],
  ["Items right", outOf(visit.items_right, visit.items_right + visit.items_missed)], ["Items not on the list", visit.items_wrong],
  ["Queueing", visit.queueing_s > 0 && clock(visit.queueing_s)], ["Distress at the start", visit.distress_start], ["Distress at its peak", visit.distress_peak],
  ["Distress at the end", visit.distress_end], ["Calls for calm", visit.calms],
  ["Head (not eyes) to faces", clock(visit.head_faces_s)], ["Head to the floor", clock(visit.head_floor_s)], ["Head to the exit", clock(visit.head_exit_s)],
  ["Near the exit", clock(visit.near_exit_s)],
];

const dialWords = { crowd: "Crowd", noise: "Noise", nearness: "Nearness", staring: "Staring", counters: "Tills open", queue: "Queue", mood: "Mood", pressure: "Pressure" };

// Each event's words as it starts and, if it lasts, as it ends.
const eventWords = {
  rush: ["A rush begins", "The rush is over"], slow_queue: ["The queues slow down", "The queues move again"],
  declined_card: ["Their card is set to fail", "Their card works again"],
  jar: ["Dropped jar"], announcement: ["Loudspeaker"], one_more: ["One more shopper"],
  block_shelf: ["Someone is to block their shelf"], question: ["Someone is to ask them something"], push_in: ["Someone is to push in"],
};

const encounterWords = { block_shelf: "Someone stands before their shelf", question: "Someone comes to ask them something", push_in: "Someone pushes in" };

const speakerWords = { you: "They", loudspeaker: "The loudspeaker", cashier: "The cashier", customer: "A shopper", staff: "An assistant" };

// Who spoke, and any name in the line, are events of the same instant. The narrator has no name, nor had anyone in the first release.
function saidWords({ t_s, detail, value }, { events, lines }) {
  const told = (kind) => events.find((other) => other.t_s === t_s && other.event === kind)?.detail;
  const speaker = speakerWords[value ? "you" : told("speaker")?.split("_")[0]];
  return `${speaker ? `${speaker} said` : "They heard"} “${lines[detail].replace("…", told("named") ?? "…")}”`;
}

export const events = {
  distress: ({ value }) => `Distress ${value}`, took: ({ detail }) => `Took ${detail}`, put_back: ({ detail }) => `Put back ${detail}`,
  task: ({ value }) => ["", "The task is done", "You counted the task as done"][value],
  calm: () => "Calm", pause: ({ detail }) => detail === "calm" ? "" : detail === "operator" ? "Paused" : `Paused: ${spaced(detail)}`,
  queue: ({ value }) => value ? "Joined a queue" : "", paid: () => "Paid",
  dial: ({ t_s, detail, value }) => t_s && detail in dialWords ? `${dialWords[detail]} set to ${value >= 0 ? value : detail === "counters" ? "all" : "auto"}` : "",
  event: ({ detail, value }) => eventWords[detail]?.[value ? 0 : 1],
  met: ({ detail, value }) => value ? encounterWords[detail] : "",
  missed: ({ detail, value }) => `${value ? "Cancelled by calm" : "Did not happen"}: ${encounterNames[detail]}`,
  said: saidWords,
};
