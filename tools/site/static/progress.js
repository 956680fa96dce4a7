// Marks what is solved in the contents, and works the progress page.
import * as answers from "./answers.js";
import CHAPTERS from "./contents.js";
import { offerDownload, parts, tag } from "./page.js";

const MOST_BYTES = 5_000_000;
const SITE = new URL("..", import.meta.url);

function mark(link, text, label) {
  link.querySelector(".wnn-done")?.remove();
  if (text) link.append(tag("span", { className: "wnn-done", textContent: text, title: label }));
}

function markContents() {
  const links = [...document.querySelectorAll(".bd-docs-nav a, .bd-sidebar-secondary a")];
  const to = (address) => links.filter((link) => link.href.replace(/#$/, "") === address);
  const solved = new Set(answers.names().filter((name) => answers.isSolved(answers.read(name))));
  for (const [page, names] of Object.entries(CHAPTERS)) {
    const count = names.filter((name) => solved.has(name)).length;
    const text = count === names.length ? "✓" : count && `${count}/${names.length}`;
    for (const link of to(new URL(page, SITE).href)) mark(link, text, `${count} of ${names.length} exercises solved`);
  }
  for (const root of document.querySelectorAll("[data-exercise]")) {
    const address = new URL(`#${root.closest("section").id}`, location.href).href;
    for (const link of to(address)) mark(link, solved.has(root.dataset.exercise) && "✓", "Solved");
  }
}

function stateOf(answer) {
  if (answers.isSolved(answer)) return answer.borrowed ? "✓ with our solution" : "✓ solved";
  return answer.code === null ? "" : "started";
}

function showProgress(part) {
  const known = Object.values(CHAPTERS).flat();
  for (const row of document.querySelectorAll("[data-answer]")) {
    const state = stateOf(answers.read(row.dataset.answer));
    row.querySelector("span").textContent = row.dataset.state = state;
  }
  const count = document.querySelectorAll('[data-answer][data-state^="✓"]').length;
  part("total").textContent = `${count} of ${known.length} exercises solved.`;
  Object.assign(part("bar"), { max: known.length, value: count });
  const strays = answers.names().filter((name) => !known.includes(name));
  part("strays").hidden = !strays.length;
  part("strays").querySelector("pre").textContent = strays
    .map((name) => [answers.read(name), ...answers.read(name).older].map(({ code }) => code ?? "").join("\n\n"))
    .join("\n\n\n");
}

function describe({ added, replaced, kept, same }) {
  const list = (names, sentence) => names.length && `${sentence}: ${names.join(", ")}.`;
  return [
    `Loaded: ${added.length} new, and ${same.length} that were here already.`,
    list(replaced, "The file's code was newer, and yours is under “Earlier versions”, in"),
    list(kept, "Your code was newer and stays, with the file's under “Earlier versions”, in"),
  ].filter(Boolean).join("\n");
}

function wakePage(root) {
  const part = parts(root), say = (status, text) => {
    part("result").dataset.status = status;
    part("result").textContent = text;
  };
  root.hidden = false;
  answers.watch(() => showProgress(parts(root.parentElement)));
  part("save").onclick = () => offerDownload("why-neural-networks-answers.json", answers.toFile());
  part("load").onclick = () => part("file").click();
  part("file").onchange = async ({ target }) => {
    const [file] = target.files;
    try {
      if (file.size > MOST_BYTES) throw new Error("This is too large to be a file of answers.");
      say("note", describe(answers.fromFile(await file.text())));
    } catch (error) {
      say("error", `${file.name}: ${error.message} Nothing was changed.`);
    }
    target.value = "";
  };
}

answers.watch(markContents);
document.querySelectorAll("[data-progress-page]").forEach(wakePage);
