// The reader's answers, in localStorage and in a file. docs/exercises.md gives both formats.

const PREFIX = "wnn.answer.", FORMAT = "why-neural-networks-answers", VERSION = 2;
const VERSION_1 = /^wnn:(\/.*):(\w+)$/, NAME = /^[A-Za-z_]\w{0,99}$/;
const unsaved = new Map(); // what the browser refused to store lasts as long as the page

const blank = () => ({ version: VERSION, code: null, saved: 0, passed: null, borrowed: false, older: [] });
const isTime = (time) => Number.isFinite(time) && time >= 0 && time < 8e15;
const isText = (text) => text === null || typeof text === "string";
const isAnswer = (answer) =>
  isText(answer?.code) && isTime(answer.saved) && isText(answer.passed) &&
  Array.isArray(answer.older) && answer.older.every((old) => typeof old?.code === "string" && isTime(old.saved));

function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export const isSolved = (answer) => answer.code !== null && answer.code === answer.passed;

// Versions are listed newest first, and each text once.
export function keeping(answer, ...versions) {
  const seen = new Set([null]), all = [...versions, ...answer.older].sort((a, b) => b.saved - a.saved);
  const older = all.filter(({ code }) => !seen.has(code) && seen.add(code));
  return { ...answer, older: older.map(({ code, saved }) => ({ code, saved })) };
}

// Version 1 named a page too. Its keys are left alone, for any older copy of the site.
function withVersion1(name, answer) {
  const adopted = answer.adopted ?? [], here = `wnn:${location.pathname}:${name}`;
  const keys = Object.keys(storage() ?? {}).filter((key) => key.match(VERSION_1)?.[2] === name);
  const texts = keys.sort((a, b) => (b === here) - (a === here)).map((key) => storage().getItem(key));
  const fresh = texts.filter((text) => !adopted.includes(text));
  if (!fresh.length) return answer;
  const code = answer.code ?? fresh[0];
  const others = fresh.filter((text) => text !== code).map((text) => ({ code: text, saved: 0 }));
  return keeping({ ...answer, code, adopted: [...adopted, ...fresh] }, ...others);
}

export function read(name) {
  const text = unsaved.get(name) ?? storage()?.getItem(PREFIX + name), stored = parsed(text);
  // Whatever is stored and cannot be read is kept too.
  const answer = isAnswer(stored) ? stored : keeping(blank(), { code: text ?? null, saved: 0 });
  return withVersion1(name, answer);
}

// Returns whether the browser has stored it.
export function write(name, answer) {
  const text = JSON.stringify(answer);
  unsaved.set(name, text);
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {}
  dispatchEvent(new Event("wnn-answers"));
  return !unsaved.has(name);
}

export function names() {
  const name = (key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : key.match(VERSION_1)?.[2]);
  return [...new Set([...Object.keys(storage() ?? {}).map(name), ...unsaved.keys()])].filter(Boolean).sort();
}

// Calls back now, and whenever an answer may have changed: here, in another tab, or while away.
export function watch(onChange) {
  for (const event of ["wnn-answers", "storage", "pageshow", "focus"]) addEventListener(event, () => onChange());
  onChange();
}

export function toFile() {
  const entry = (name) => {
    const { code, saved, passed, borrowed, older } = read(name);
    return [name, { code, saved, passed, borrowed, older }];
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, answers: Object.fromEntries(names().map(entry)) }, null, 1);
}

function answersIn(text) {
  const file = parsed(text);
  if (file?.format !== FORMAT) throw new Error("This is not a file of answers from this course.");
  if (file.version > VERSION) throw new Error("This file comes from a newer edition of the course.");
  const isTable = file.version === VERSION && file.answers?.constructor === Object;
  if (!isTable) throw new Error("This file is damaged: it has no table of answers.");
  const entries = Object.entries(file.answers);
  const damaged = entries.find(([name, answer]) => !NAME.test(name) || !isAnswer(answer));
  if (damaged) throw new Error(`This file is damaged, at the answer “${damaged[0].slice(0, 40)}”.`);
  return entries;
}

// The newer code of the two is shown, and the other becomes an earlier version.
function merged(ours, theirs) {
  const taken = theirs.code !== null && (ours.code === null || theirs.saved > ours.saved);
  const [newer, other] = taken ? [theirs, ours] : [ours, theirs];
  const { passed, borrowed } = [newer, other].find((answer) => answer.passed === newer.code) ?? newer;
  const answer = { ...ours, code: newer.code, saved: newer.saved, passed, borrowed: borrowed === true };
  const differ = other.code !== null && other.code !== newer.code;
  const outcome = differ ? (taken ? "replaced" : "kept") : taken && ours.code === null ? "added" : "same";
  return { answer: keeping(answer, ...theirs.older, ...(differ ? [other] : [])), outcome };
}

// Takes in all of a file or none of it. Returns the names that were added, replaced, kept or the same.
export function fromFile(text) {
  const merges = answersIn(text).map(([name, theirs]) => ({ name, ...merged(read(name), theirs) }));
  const before = merges.map(({ name }) => [PREFIX + name, storage()?.getItem(PREFIX + name)]);
  try {
    for (const { name, answer } of merges) localStorage.setItem(PREFIX + name, JSON.stringify(answer));
  } catch {
    for (const [key] of before) storage()?.removeItem(key);
    for (const [key, value] of before) if (value) storage().setItem(key, value);
    throw new Error("This browser has no room for these answers, or does not let the page save them.");
  }
  dispatchEvent(new Event("wnn-answers"));
  const report = { added: [], replaced: [], kept: [], same: [] };
  for (const { name, outcome } of merges) report[outcome].push(name);
  return report;
}
