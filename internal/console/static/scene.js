// Each scene brings a module of its own words. These are its exports, and what a scene gets that leaves one out.

const usual = {
  doing: "Running", // shown beside Pause and Stop
  arrival: "Arrived", // the outcome of a session that was seen through
  endings: {}, // the outcomes that only this scene has
  advice: () => "", // of the live state: what is going on, while all is well
  warning: () => "", // of the live state: a sentence on what is amiss, while it goes on
  banner: () => null, // of the live state: what the operator must do that only this scene knows
  dials: () => ({}), // of the live state: the value of each slider and toggle of the panel, by its order's name
  offers: () => ({}), // of the live state: whether each button marked data-offered can be pressed, by its order's name
  used: () => ({}), // of the live state: whether each button marked data-once has no more use, by its order's name
  figures: () => [], // of the live state: pairs of a name and a value
  caption: ({ said }) => said && ["The guide's last words", said], // of the live state: a heading and some words, below the view
  dots: () => ({}), // of the live state: the points to mark on the map, by their kind of dot
  result: (live) => live.result, // of the live state, once it is over
  measures: () => [], // of the result and the live state: pairs of a name and a value
  followUp: () => null, // of the result: the words and the address of what to do now
  events: {}, // by kind, the words for an event of a trace
};

export const sceneOf = async (name) => ({ ...usual, ...await import(`/static/scenes/${name}.js`) });

export const outOf = (some, all) => some != null && `${some} of ${all}`;

export const spaced = (name) => name.replaceAll("_", " ");

export const endingOf = (scene, why) => ({
  arrival: scene.arrival, time_cap: "The time was up", patient: "The patient asked to stop", operator: "You stopped it",
  sickness: "Stopped: they felt sick", fault: "Stopped by a fault", interruption: "Interrupted", ...scene.endings,
})[why] ?? "Over";
