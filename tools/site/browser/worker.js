// Python for the page, off the main thread. It answers lab requests and runs exercises.

const GLUE = `
import json
import numpy
from helpers.exercises.running import run_exercise
from helpers.labs.lab import find_lab
from helpers.labs.session import Session

sessions = {}

def answer(name, request):
    if name not in sessions:
        sessions[name] = Session(find_lab(name))
    return json.dumps(sessions[name].answer(json.loads(request)))

def check(request, on_print):
    return json.dumps(run_exercise(**json.loads(request), on_print=on_print))
`;

// Pyodide does not report a failed download of its own files, so every fetch is watched here.
// The page ends a worker that has failed; until then, nothing may carry on.
const plainFetch = fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(() => null);
  return response?.ok ? response : new Promise(() => postMessage({ failed: true }));
};

const download = async (name) => (await fetch(new URL(name, import.meta.url))).arrayBuffer();

async function start() {
  let done = 0;
  const counted = (result) => {
    postMessage({ share: ++done / 5 });
    return result;
  };
  const booted = import("./pyodide.mjs").then(counted).then(({ loadPyodide }) => loadPyodide());
  const parts = [booted, download("numpy.zip"), download("helpers.zip")];
  const [pyodide, ...archives] = await Promise.all(parts.map((part) => part.then(counted)));
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.runPython(GLUE);
  pyodide.FS.mkdirTree(`${extractDir}/helpers/labs/exports`);
  return { pyodide, exports: `${extractDir}/helpers/labs/exports` };
}

const started = start();
started.catch(() => postMessage({ failed: true }));
const prepared = new Set(), fetched = new Set();

async function fetchExports({ pyodide, exports }, names) {
  for (const name of names.filter((name) => !fetched.has(name))) {
    pyodide.FS.writeFile(`${exports}/${name}.npz`, new Uint8Array(await download(`exports/${name}.npz`)));
    fetched.add(name);
  }
}

const TASKS = {
  async lab(python, { name, request }) {
    const answer = (question) => JSON.parse(python.pyodide.globals.get("answer")(name, JSON.stringify(question)));
    if (!prepared.has(name)) await fetchExports(python, answer({ event: "describe" }).exports);
    prepared.add(name);
    return answer(request);
  },
  async exercise(python, { exports, ...request }, tell) {
    await fetchExports(python, exports);
    tell({ began: true });
    return JSON.parse(python.pyodide.globals.get("check")(JSON.stringify(request), (printed) => tell({ printed })));
  },
};

onmessage = async ({ data: { id, task, ...details } }) => {
  try {
    postMessage({ id, result: await TASKS[task](await started, details, (news) => postMessage({ id, news })) });
  } catch (error) {
    const reason = String(error.message).trim().split("\n").at(-1);
    postMessage({ failed: true, reason: `Python stopped: ${reason}` });
  }
};
