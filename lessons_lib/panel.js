/* What ipywidgets cannot do from Python. This goes in an attribute: no double quotes. */
const describeForScreenReaders = (panel) => {
  for (const control of panel.querySelectorAll('.noUi-handle, select, input')) {
    const label = control.closest('.lesson-controls > div')?.querySelector('.widget-label');
    if (label) control.setAttribute('aria-label', label.textContent);
  }
  for (const live of panel.querySelectorAll('.lesson-live, .lesson-feedback')) {
    live.setAttribute('aria-live', 'polite');
  }
};

/* A :has() rule could do this, but would slow every slider on the page by half. */
const markCellUntilAnswered = (panel, cell) => {
  const update = () => {
    const open = cell.querySelector('.lesson-unanswered:not(.jupyter-widgets-disconnected)');
    cell.classList.toggle('lesson-asking', open !== null);
    if (!open) observer.disconnect();
  };
  const observer = new MutationObserver(update);
  observer.observe(panel, { attributeFilter: ['class'] });
  observer.observe(cell, { childList: true, subtree: true });
  update();
};

const onceInside = (selector, act, triesLeft = 50) => {
  const found = this.closest(selector);
  if (found) act(found);
  else if (triesLeft) setTimeout(() => onceInside(selector, act, triesLeft - 1), 100);
};
onceInside('.lesson-panel', describeForScreenReaders);
onceInside('.jp-Cell', (cell) => markCellUntilAnswered(this.closest('.lesson-panel'), cell));
