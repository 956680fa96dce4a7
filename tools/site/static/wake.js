// Adds Start buttons to labs and editors to exercises. Python is fetched on first use.
import { wakeExercises } from "./exercises.js";
import { loadPython, parts } from "./page.js";

function wakeLab(root) {
  const part = parts(root), [button, bar, status] = ["start", "progress", "status"].map(part);
  const start = async () => {
    if (root.dataset.state === "loading") return;
    const hadFocus = document.activeElement === button;
    root.dataset.state = "loading";
    status.textContent = "Starting Python in your browser…";
    try {
      await (await loadPython()).startLab(root, ({ share }) => (bar.value = share));
      if (hadFocus) root.querySelector(".wnn-lab :is(input, select, button)").focus();
    } catch (error) {
      root.dataset.state = "error";
      status.textContent = error.message;
    }
  };
  const followLink = () => {
    if (!location.hash.startsWith("#lab&")) return;
    root.scrollIntoView({ behavior: "instant" });
    start();
  };
  button.onclick = start;
  addEventListener("hashchange", followLink);
  followLink();
}

document.documentElement.classList.add("wnn-live");
wakeExercises();
document.querySelectorAll("[data-lab]").forEach(wakeLab);
