/** CodeMirror, for the source and for read-only code. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Language, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Transaction } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { highlighting, mlir } from "./languages.js";
import type { Place, Problem } from "./protocol.js";

function commonExtensions(label: string, language: Language): Extension {
  const common = [
    lineNumbers(),
    highlightSpecialChars(),
    drawSelection(),
    bracketMatching(),
    highlightSelectionMatches(),
  ];
  // Ctrl+Enter is the page's, and Tab keeps moving the focus.
  const keys = keymap.of([...searchKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter")]);
  const attributes = EditorView.contentAttributes.of({ "aria-label": label });
  // The page opens a dropped file, which CodeMirror would splice into the text.
  const drops = EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) });
  return [common, keys, attributes, drops, language, syntaxHighlighting(highlighting)];
}

/** Gives the function that sets its text. */
export function createViewer(parent: HTMLElement, label: string, language: Language): (text: string) => void {
  let view: EditorView | undefined;
  return (text) => {
    if (!view && !text) return;
    view ??= new EditorView({ parent, extensions: [EditorState.readOnly.of(true), commonExtensions(label, language)] });
    if (text !== view.state.doc.toString())
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  };
}

/** Whether nothing of the old text is left, as after pasting over all of it. */
function replacesAll({ changes, startState }: Transaction): boolean {
  return changes.touchesRange(1, startState.doc.length - 1) === "cover";
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(
    parent: HTMLElement,
    label: string,
    private readonly name: Place["text"],
    assistance: Extension,
    onEdit: (isReplaced: boolean) => void,
  ) {
    this.extensions = [
      history(),
      closeBrackets(),
      highlightActiveLine(),
      assistance,
      keymap.of([...closeBracketsKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update.transactions.some(replacesAll))),
      commonExtensions(label, mlir),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts on another text. That is no edit, so undo does not lead to the one before. */
  load(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.view.dispatch({ scrollIntoView: true });
  }

  /** An edit, which undo takes back. */
  replace(insert: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Underlines those of the problems that are in this text. */
  mark(problems: Problem[]): void {
    const marks = problems.flatMap(({ place, message, severity }) =>
      place?.text === this.name
        ? [{ ...this.rangeOf(place), message, severity: severity === "error" ? severity : ("info" as const) }]
        : [],
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  reveal(place: Place): void {
    this.view.dispatch({ selection: { anchor: this.rangeOf(place).from }, scrollIntoView: true });
    this.view.focus();
  }

  /** The text may have been shortened since the place was found. */
  private rangeOf(place: Place): { from: number; to: number } {
    const { from, to } = this.view.state.doc.line(Math.min(place.line, this.view.state.doc.lines));
    return { from: Math.min(from + place.from, to), to: Math.min(from + place.to, to) };
  }
}
