/** CodeMirror, for the source and for read-only code. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Language, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Diagnostic } from "../src/marlstone.js";
import { highlighting, mlir } from "./languages.js";

/** What Marlstone calls the source. A `loc` in it may name other files. */
const SOURCE_NAME = "<stdin>";

function createView(parent: HTMLElement, label: string, language: Language, extensions: Extension[]): EditorView {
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
  return new EditorView({
    parent,
    extensions: [extensions, common, keys, attributes, language, syntaxHighlighting(highlighting)],
  });
}

/** Gives the function that sets its text. */
export function createViewer(parent: HTMLElement, label: string, language: Language): (text: string) => void {
  let view: EditorView | undefined;
  return (text) => {
    view ??= createView(parent, label, language, [EditorState.readOnly.of(true)]);
    if (text !== view.state.doc.toString())
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  };
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, onChange: () => void) {
    const keys = keymap.of([...closeBracketsKeymap, ...historyKeymap, ...lintKeymap]);
    const listener = EditorView.updateListener.of((update) => update.docChanged && onChange());
    this.view = createView(parent, "MLIR source", mlir, [
      history(),
      closeBrackets(),
      highlightActiveLine(),
      keys,
      listener,
    ]);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({
      changes,
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
  }

  /** Underlines the word that each diagnostic points at. */
  mark(diagnostics: Diagnostic[]): void {
    const marks = diagnostics
      .flatMap((it) => [it, ...it.notes])
      .flatMap((diagnostic) => {
        const { message, severity } = diagnostic;
        const range = this.rangeOf(diagnostic);
        return range ? [{ ...range, message, severity: severity === "error" ? severity : ("info" as const) }] : [];
      });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  reveal(diagnostic: Diagnostic): void {
    const range = this.rangeOf(diagnostic);
    if (range) this.view.dispatch({ selection: { anchor: range.from }, scrollIntoView: true });
    this.view.focus();
  }

  private rangeOf({ file, line, column = 1 }: Diagnostic): { from: number; to: number } | undefined {
    if (file !== SOURCE_NAME || !line) return undefined;
    const { from, text } = this.view.state.doc.line(Math.min(line, this.view.state.doc.lines));
    // Marlstone counts bytes, and the editor UTF-16 units.
    const start = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, Math.max(column - 1, 0))).length;
    const word = /^(?:"[^"]*"|[%@^#!]?[\w$.-]+|.)/u.exec(text.slice(start))?.[0] ?? "";
    return { from: from + start, to: from + start + word.length };
  }
}
