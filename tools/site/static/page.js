// Small tools that the site's scripts share.

export const parts = (root) => (name) => root.querySelector(`[data-part="${name}"]`);

export const tag = (name, properties = {}) => Object.assign(document.createElement(name), properties);

export function offerDownload(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  tag("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Returns a function that imports a script on first use, and tries again if that failed.
function onDemand(path) {
  let attempts = 0, module;
  return () => (module ??= import(`${new URL(path, import.meta.url)}?attempt=${attempts++}`).catch(() => {
    module = null; // a browser remembers a failed import, hence the new address next time
    throw new Error("Python could not be downloaded. Check your connection and try again.");
  }));
}

export const loadPython = onDemand("python/live.js");
export const loadEditor = onDemand("python/editor.js");
