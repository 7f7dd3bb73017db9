// A line of text with buttons, which stays in view however the notebook is scrolled.
export const BAR_HEIGHT = 44;

export class Bar {
  // A bar at the top takes room from the notebook. A floating one lies over its foot.
  constructor(panel, lab, { floating = false } = {}) {
    this.widget = new lab.Widget();
    this.widget.addClass("lesson-bar");
    this.widget.node.setAttribute("role", "status");
    this.widget.node.style.minHeight = `${BAR_HEIGHT}px`;
    this.widget.hide();
    if (floating) {
      this.widget.addClass("lesson-floating");
      panel.node.append(this.widget.node);
    } else {
      panel.contentHeader.direction = "top-to-bottom";
      panel.contentHeader.addWidget(this.widget);
    }
  }

  show(text, buttons = {}) {
    const make = (tag, parts) => Object.assign(document.createElement(tag), parts);
    this.widget.node.replaceChildren(
      make("span", { textContent: text }),
      ...Object.entries(buttons).map(([textContent, onclick]) =>
        make("button", { textContent, onclick }),
      ),
    );
    this.widget.show();
  }

  hide() {
    this.widget.hide();
  }
}
