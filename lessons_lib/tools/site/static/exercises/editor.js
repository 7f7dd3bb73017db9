// The box for code. It is a plain <textarea> until CodeMirror has come, or if that never does.

// site/fetching/codemirror.py fetches these. They are named here so that they all come at once.
const PACKAGES = [
  "codemirror-view",
  "codemirror-commands",
  "codemirror-language",
  "codemirror-lang-python",
  "lezer-highlight",
];

export class Editor {
  #textarea;
  #view;

  constructor(element, { onChange, onSubmit }) {
    Object.assign(this, { element, onChange });
    this.#textarea = element.querySelector("textarea");
    this.stub = this.#textarea.defaultValue;
    this.#textarea.addEventListener("input", onChange);
    const submitByKeys = (event) => {
      const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
      if (key !== "Enter" || isComposing || !(shiftKey || ctrlKey || metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      onSubmit();
    };
    element.addEventListener("keydown", submitByKeys, { capture: true });
  }

  get value() {
    return this.#textarea.value;
  }

  get isTouched() {
    return this.value !== this.stub;
  }

  show(code) {
    const before = this.value;
    if (before !== code) this.#textarea.value = code;
    if (before === this.value) return;
    this.#textarea.rows = this.value.split("\n").length + 1;
    this.#view?.dispatch({ changes: { from: 0, to: before.length, insert: this.value } });
  }

  focus() {
    (this.#view ?? this.#textarea).focus();
  }

  async load() {
    const modules = PACKAGES.map((name) => import(`../codemirror/${name}/index.js`));
    const library = Object.assign({}, ...(await Promise.all(modules)));
    const { EditorView } = library;
    const textarea = this.#textarea;
    const hadFocus = document.activeElement === textarea;
    this.#view = new EditorView({
      doc: textarea.value,
      selection: { anchor: textarea.selectionStart, head: textarea.selectionEnd },
      extensions: [
        tabIndents(library),
        forPython(library),
        EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged || state.doc.toString() === textarea.value) return;
          textarea.value = state.doc.toString();
          this.onChange();
        }),
      ],
    });
    textarea.after(this.#view.dom);
    if (hadFocus) this.#view.focus();
    textarea.hidden = true;
  }
}

function forPython(library) {
  return [
    library.pythonLanguage,
    library.indentUnit.of("    "),
    library.indentOnInput(),
    library.bracketMatching(),
    library.syntaxHighlighting(library.classHighlighter),
    library.lineNumbers(),
    library.history(),
    library.keymap.of([...library.defaultKeymap, ...library.historyKeymap]),
  ];
}

/** Only once they are writing, so that Tab can pass through the page. Escape ends that. */
function tabIndents({ EditorView, keymap, indentMore, indentLess }) {
  let isWriting = false;
  const note = (value) => () => {
    isWriting = value;
  };
  const ifWriting = (command) => (view) => isWriting && command(view);
  return [
    EditorView.domEventObservers({
      pointerdown: note(true),
      blur: note(false),
    }),
    EditorView.updateListener.of(({ docChanged, view }) => {
      isWriting ||= docChanged && view.hasFocus;
    }),
    keymap.of([
      { key: "Tab", run: ifWriting(indentMore), shift: ifWriting(indentLess) },
      { key: "Escape", run: note(false) },
    ]),
  ];
}
