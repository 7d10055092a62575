// The boards of Co-op and Sprint.

/** @type {SetupChoice} */
export const PRESET_CHOICE = {
  key: "preset",
  label: "Board",
  options: new Map([
    ["beginner", "Beginner: 10 mines"],
    ["intermediate", "Intermediate: 40 mines"],
    ["expert", "Expert: 99 mines"],
    ["giant", "Giant: 400 mines"],
  ]),
};
