/** The language server's hover and completion, in CodeMirror. */

import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, type Tooltip, hoverTooltip } from "@codemirror/view";
import { element } from "./dom.js";
import { Helper } from "./helper.js";
import { highlighted } from "./languages.js";

/** What opens the list unasked: a sigil, or a word that is not the tail of a number or shape. */
const STARTED_WORD = /(?:[%^@#!]|(?<![\w$.?-])[a-z_])[\w$.-]*$/;

/** A worker of its own, so that a slow pipeline delays no answer. */
const adviser = new Helper();

/** `definitions` gives the IRDL whose dialects the text may use. */
export function assistance(definitions: () => string): Extension {
  async function hover(view: EditorView, offset: number): Promise<Tooltip | null> {
    const cursor = { text: view.state.doc.toString(), definitions: definitions(), offset };
    const found = await adviser.ask("hover", cursor).catch(() => undefined);
    if (!found) return null;
    const dom = element("div", { className: "description" }, element("code", {}, ...highlighted(found.code)));
    if (found.documentation.trim()) dom.append(element("p", {}, found.documentation.trim()));
    return { pos: found.from, end: found.to, create: () => ({ dom }) };
  }

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(STARTED_WORD)) return null;
    const cursor = { text: context.state.doc.toString(), definitions: definitions(), offset: context.pos };
    const found = await adviser.ask("complete", cursor).catch(() => undefined);
    if (!found) return null;
    // After a whole word, Enter must start a new line, and not choose a longer word.
    const typed = context.state.sliceDoc(found.from, context.pos);
    if (!context.explicit && found.items.some(({ label }) => label === typed)) return null;
    return { from: found.from, options: found.items, filter: false };
  }

  return [hoverTooltip(hover, { hideOnChange: true }), autocompletion({ override: [complete], icons: false })];
}
