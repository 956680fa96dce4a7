// Sends a chosen file to the kernel in pieces. Jupyter's server hangs up on a message over 10 MB.
const PIECE = 2_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button widget-button",
    textContent: "Upload table",
    onclick: () => input.click(),
  });
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    button.disabled = true;
    const about = { name: file.name, size: file.size };
    try {
      // Of a file past the limit, its size is all that the kernel needs to refuse it.
      const length = file.size > model.get("limit") ? 0 : file.size;
      let start = 0;
      do {
        const piece = await file.slice(start, Math.min(start + PIECE, length)).arrayBuffer();
        model.send({ ...about, start, last: start + PIECE >= length }, undefined, [piece]);
        start += PIECE;
      } while (start < length);
    } finally {
      button.disabled = false;
      input.value = ""; // so that the same file, once corrected, can be chosen again
    }
  };
  el.append(button, input);
}

export default { render };
