// "Predict first" asks for a guess, and holds the result back until it has one.
import { parts, tag } from "./page.js";

const NEVER_ASK = "wnn.never-ask";
const FORM = `<input data-part="guess" aria-label="Your guess" placeholder="Your guess" maxlength="300" autocomplete="off" required>
<button class="wnn-button wnn-primary">Show the result</button>
<button class="wnn-button" type="button" data-part="skip">Skip</button>
<button class="wnn-quiet" type="button" data-part="never">Stop asking</button>`;

// Without storage the page simply asks again next time.
function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return value ?? null;
  }
}

function ask(result) {
  const key = `wnn.guess.${result.dataset.predicted}`, question = document.getElementById(result.dataset.predicted);
  const recall = (guess) => guess && question.append(tag("p", { className: "wnn-guess", textContent: `You guessed: ${guess}` }));
  const target = document.getElementById(location.hash.slice(1).split("&")[0]);
  // A reader who followed a link to a later place has come for that.
  const skipped = target && !target.contains(result) && result.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (remembered(key) !== null || remembered(NEVER_ASK) || skipped) return recall(remembered(key));

  const form = tag("form", { className: "wnn-tools", innerHTML: FORM }), part = parts(form);
  const waiting = tag("p", { className: "wnn-waiting", textContent: "The rest of this section appears when you guess or skip." });
  const reveal = () => {
    result.removeAttribute("hidden");
    if (form.contains(document.activeElement)) result.focus({ preventScroll: true });
    form.remove();
    waiting.remove();
  };
  const commit = (guess) => {
    reveal();
    recall(remembered(key, guess));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    commit(part("guess").value.trim());
  };
  part("skip").onclick = () => commit("");
  part("never").onclick = () => {
    remembered(NEVER_ASK, "yes");
    commit("");
    revealAll();
  };
  question.append(form);
  result.before(waiting);
  result.tabIndex = -1;
  result.hidden = "until-found"; // the browser's search, and a link, still find and show it
  result.addEventListener("beforematch", reveal);
}

const results = document.querySelectorAll("[data-predicted]");
const revealAll = () => results.forEach((result) => result.dispatchEvent(new Event("beforematch")));

// A reader who comes from the site's own search must be able to see its words.
const searched = remembered("sphinx_highlight_terms") || new URLSearchParams(location.search).has("highlight");
if ("onbeforematch" in document.body && !searched) results.forEach(ask);

for (const box of document.querySelectorAll("[data-part=asking]")) {
  box.checked = !remembered(NEVER_ASK);
  box.onchange = () => remembered(NEVER_ASK, box.checked ? "" : "yes");
}
