// Numbers and names, as people read them.

export const SIDES = ["old", "new"];

/** In the order of a bar. The sign tells them apart without colour. */
export const STATUSES = {
  matched: { name: "matched", sign: "=", meaning: "both versions do the same" },
  skipped: { name: "skipped over", sign: "~", meaning: "silent, or a call that was inlined" },
  unmatched: { name: "unmatched", sign: "≠", meaning: "the versions part here" },
  unexplored: { name: "unexplored", sign: "?", meaning: "the proof did not get here" },
};

export function showNumber(number) {
  return number.toLocaleString("en");
}

export function showCount(number, noun) {
  return `${showNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function showDuration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

/** Rounds down, so that 100% means all. */
export function showShare(share) {
  return `${Math.floor(share * 100)}%`;
}

export function dropPackages(name) {
  return name.replace(/(?<![\w$.])(?:[a-z_][\w]*\.)+(?=[A-Z])/g, "");
}

export function lastPart(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function shorten(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

const KINDS = {
  CM: "changed method",
  AM: "added method",
  DM: "deleted method",
  AF: "added field",
  DF: "deleted field",
  CFI: "changed field initialiser",
  CSFI: "changed class initialiser",
  LCm: "changed method lookup",
  LCf: "changed field lookup",
  AC: "added class",
  DC: "deleted class",
  CD: "changed declaration",
};

export function showKind(change) {
  return KINDS[change.kind] ?? change.kind;
}
