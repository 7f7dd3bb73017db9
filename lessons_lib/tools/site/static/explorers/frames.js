// An explorer's frames, which Python drew. They come in blocks; see site/drawing/frames.py.

const onTheirWay = new Set();

/** Waits for the blocks that are on their way, so that a larger download does not slow them. */
export async function framesArrived() {
  // Parts that come near together are told in any order, so an explorer may be about to ask.
  await new Promise((resume) => setTimeout(resume));
  await Promise.allSettled(onTheirWay);
}

export class Frames {
  #fetching = new Map();
  #fetched = new Map();

  constructor(folder, layout, { sizes, edges }) {
    Object.assign(this, { folder, layout, sizes, edges });
  }

  /** The frame for these positions, or undefined if its block has not arrived. */
  at(setting) {
    return this.#fetched.get(this.#blockOf(setting))?.[setting.join("-")];
  }

  fetch(setting) {
    const block = this.#blockOf(setting);
    if (!this.#fetching.has(block)) {
      const arrived = unpacked(`${this.folder}/${this.layout}-${block}.bin`)
        .then((frames) => this.#fetched.set(block, frames))
        .catch((error) => {
          this.#fetching.delete(block);
          throw error;
        })
        .finally(() => onTheirWay.delete(arrived));
      this.#fetching.set(block, arrived);
      onTheirWay.add(arrived);
    }
    return this.#fetching.get(block);
  }

  /** Fetch whatever one move of any of these controls could need. */
  fetchAlong(setting, axes) {
    for (const axis of axes) {
      for (let at = 0; at < this.sizes[axis]; at += this.edges[axis]) {
        this.fetch(setting.with(axis, at)).catch(() => {}); // reported if it is ever needed
      }
    }
  }

  #blockOf(setting) {
    return setting.map((at, axis) => Math.floor(at / this.edges[axis])).join("-");
  }
}

async function unpacked(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const plain = response.body.pipeThrough(new DecompressionStream("gzip"));
  const { tags, layers, frames } = await new Response(plain).json();

  function layerAt(place) {
    let text = "";
    for (let runs = layers[place], i = 0; i < runs.length; i += 2) {
      text += tags.slice(runs[i], runs[i] + runs[i + 1]).join("");
    }
    return text;
  }
  for (const frame of Object.values(frames)) frame.picture = () => frame.layers.map(layerAt);
  return frames;
}
