/** Highlighting for MLIR and WGSL. A token needs only its own line. */

import { HighlightStyle, type Language, StreamLanguage } from "@codemirror/language";
import { highlightCode, tags } from "@lezer/highlight";
import { element } from "./dom.js";

/** The first rule that matches wins. */
function language(rules: [RegExp, string | null][]): Language {
  return StreamLanguage.define({
    token(stream) {
      const rule = rules.find(([pattern]) => stream.match(pattern));
      if (!rule) stream.next();
      return rule?.[1] ?? null;
    },
    languageData: { commentTokens: { line: "//" } },
  });
}

export const mlir = language([
  [/^\s+/, null],
  [/^\/\/.*/, "comment"],
  [/^"[a-z_]+\.[\w.]+"(?=\()/, "keyword"],
  [/^"(?:[^"\\]|\\.)*"?/, "string"],
  [/^%[\w$.-]+(?:#\d+)?/, "variableName"],
  [/^[@^](?:[\w$.-]+|"[^"]*")/, "labelName"],
  [/^#[\w$.]+/, "labelName"],
  [/^![\w$.]+/, "typeName"],
  [/^0x[\dA-F]+\b/, "number"],
  [/^(?:(?:\d+|[?*]|\[\d+\])x)+/, "typeName"],
  [/^[a-z_]\w*\.[\w.]+/, "keyword"],
  [/^(?:tensor|memref|vector|complex|tuple|index|none|[su]?i\d+|(?:b|t)?f\d+\w*)\b/, "typeName"],
  [/^(?:module|return|call|else|do|to|step|case|default|ins|outs|iter_args|private|public|attributes)\b/, "keyword"],
  [/^(?:-?(?:0x[\da-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)|true\b|false\b)/, "number"],
  [/^\w+/, null],
  [/^[^\w\s]/, "punctuation"],
]);

export const wgsl = language([
  [/^\/\/.*/, "comment"],
  [/^@\w+/, "labelName"],
  [
    /^(?:alias|break|case|const|continue|continuing|default|else|enable|fn|for|if|let|loop|return|struct|switch|var|while)\b/,
    "keyword",
  ],
  [/^(?:array|atomic|bool|ptr|vec[234]\w?|[fiu](?:16|32|64))\b/, "typeName"],
  [/^(?:\d[\w.]*|true\b|false\b)/, "number"],
  [/^\w+(?=\()/, "variableName"],
  [/^\w+/, null],
  [/^[^\w\s]/, "punctuation"],
]);

/** The colours are in the style sheet, for both themes. */
export const highlighting = HighlightStyle.define(
  (["comment", "keyword", "string", "variableName", "labelName", "typeName", "number", "punctuation"] as const).map(
    (name) => ({
      tag: tags[name],
      class: `token-${name}`,
    }),
  ),
);

/** A longer line, such as a constant's, stays plain. */
const MAX_HIGHLIGHTED = 1000;

/** One line of MLIR, outside an editor. */
export function highlighted(line: string): (Node | string)[] {
  if (line.length > MAX_HIGHLIGHTED) return [line];
  const pieces: (Node | string)[] = [];
  const put = (text: string, className: string) => pieces.push(className ? element("span", { className }, text) : text);
  highlightCode(line, mlir.parser.parse(line), highlighting, put, () => {});
  return pieces;
}
