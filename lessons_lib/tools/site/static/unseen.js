const UNSEEN = 0.001; // too faint to change a pixel; at an opacity of 0 it would not be painted ahead

/** An element that is painted while nobody can see it, so that showing it takes little time. */
export class Unseen {
  #fade;

  constructor(element) {
    this.element = element;
    // Winding a paused animation spares the browser from matching styles and sorting layers again.
    this.#fade = element.animate({ opacity: [UNSEEN, 1, 1] }, 2);
    this.#fade.pause();
  }

  setLive(isLive) {
    if (isLive === this.element.hasAttribute("data-live")) return;
    this.#fade.currentTime = Number(isLive);
    this.element.toggleAttribute("data-live", isLive);
  }
}
