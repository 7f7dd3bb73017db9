// The page's side of worker.js: one call at a time, and a new Python if one never returns.
import { framesArrived } from "./explorers/frames.js";

const LONGEST_RUN = 15_000; // ms. The checker stops a plain loop itself, well before this.
const folder = document.querySelector("script[data-python]")?.dataset.python;
const listeners = [];
const prepared = new Set();
const pageLoaded = new Promise((resume) => {
  if (document.readyState === "complete") resume();
  else addEventListener("load", resume);
});
let worker;
let queue = Promise.resolve();

/** Thrown when the visitor's code had to be stopped. Any other error is one of loading. */
export class Stopped extends Error {}

/** The listener is told "python" or "numpy" while that is loading, and "" afterwards. */
export function followLoading(listener) {
  listeners.push(listener);
}

/** Load what an exercise needs, in the background. With no `slug`, what an explorer needs. */
export async function prepare(request) {
  await pageLoaded;
  await framesArrived();
  const { slug } = request;
  if (prepared.has(slug)) return;
  prepared.add(slug);
  call("warm_up", request).catch(() => {}); // the next call tries again, and reports it
}

export function call(name, request) {
  const reply = queue.then(() => ask(name, request));
  queue = reply.catch(() => {});
  return reply;
}

function ask(name, request) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    let timer;
    function fail(error) {
      clearTimeout(timer);
      worker.terminate();
      worker = undefined;
      prepared.clear();
      tell("");
      reject(error);
    }
    worker.onerror = ({ message }) => fail(timer ? new Stopped(message) : new Error(message));
    worker.onmessage = ({ data }) => {
      if ("loading" in data) return tell(data.loading);
      if (data.error) return worker.onerror({ message: data.error });
      if (data.isRunning) {
        if (name === "check") timer = setTimeout(() => fail(new Stopped()), LONGEST_RUN);
        return tell("");
      }
      clearTimeout(timer);
      resolve(JSON.parse(data.reply));
    };
    const python = new URL(`${folder}/`, document.baseURI).href;
    worker.postMessage({ name, request: JSON.stringify(request), python });
  });
}

function tell(loading) {
  for (const listener of listeners) listener(loading);
}
