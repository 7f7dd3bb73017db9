// An explorer's settings in its link: #explorer-four_cells?threshold=0.30
// They are given by label, which means the same if a later edition has other steps.

export function linkTo(panel, controls) {
  const settings = controls
    .map(({ name, value, labels }) => [name, labels?.[value] ?? value])
    .filter(([, text]) => text);
  return `#${panel.id}?${new URLSearchParams(settings)}`;
}

/** A move for each control to which the page's address gives a value that it can take. */
export function movesInTheLink(panel, controls) {
  const start = `#${panel.id}?`;
  if (!location.hash.startsWith(start)) return [];
  const settings = new URLSearchParams(location.hash.slice(start.length));
  return controls.flatMap(({ name, labels, box }) => {
    if (!settings.has(name)) return [];
    const text = settings.get(name);
    const value = labels ? labels.indexOf(text) : text.slice(0, box.maxLength);
    return value === -1 ? [] : [{ [name]: value }];
  });
}
