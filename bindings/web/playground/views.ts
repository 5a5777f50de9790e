/** The tabs, and the views that follow the source. */

import type { Diagnostic, Shaders } from "../src/marlstone.js";
import { byId, element } from "./dom.js";
import { createViewer } from "./editor.js";
import { highlighted, mlir, wgsl } from "./languages.js";
import type { Analysis, Diff, DiffLine } from "./protocol.js";
import { VIEWS, type View } from "./state.js";

type Reveal = (diagnostic: Diagnostic) => void;

/** A button for each diagnostic and note, which leads to its place. */
export function problems(diagnostics: Diagnostic[], reveal: Reveal): HTMLElement[] {
  return diagnostics
    .flatMap((it) => [it, ...it.notes])
    .map((diagnostic) => {
      const { severity, line, column, message } = diagnostic;
      const place = element("b", {}, line ? `${line}:${column}` : severity);
      return element(
        "button",
        { className: `problem ${severity}`, onclick: () => reveal(diagnostic) },
        place,
        element("span", {}, message),
      );
    });
}

export class Views {
  current: View = "result";
  private readonly viewers = {
    result: createViewer(byId("result"), "The result", mlir),
    generic: createViewer(byId("generic"), "The result in generic form", mlir),
    wgsl: createViewer(byId("shaders"), "The shaders", wgsl),
  };

  constructor(
    onSelect: () => void,
    private readonly reveal: Reveal,
  ) {
    VIEWS.forEach((view, index) => {
      const tab = byId(`${view}-tab`);
      tab.onclick = () => {
        this.select(view);
        onSelect();
      };
      tab.onkeydown = (event) => {
        const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % VIEWS.length, Home: 0, End: -1 }[event.key];
        if (next === undefined) return;
        event.preventDefault();
        const other = byId(`${VIEWS.at(next)}-tab`);
        other.focus();
        other.click();
      };
    });
  }

  select(view: View): void {
    this.current = view;
    for (const other of VIEWS) {
      Object.assign(byId(`${other}-tab`), { ariaSelected: String(other === view), tabIndex: other === view ? 0 : -1 });
      byId(other).hidden = other !== view;
    }
  }

  /** Without anything to show, the last good content stays, dimmed. */
  show(view: View, shown: Analysis["shown"]): void {
    if (view === "run") return;
    byId(view).classList.toggle("stale", !shown);
    if (!shown) return;
    if ("steps" in shown) this.showSteps(shown.steps);
    else if ("shaders" in shown) this.showShaders(shown);
    else if ("refusal" in shown) this.showShaders({ shaders: [], remarks: shown.refusal, plan: "" });
    else if (view !== "passes") this.viewers[view](shown.code);
  }

  private showShaders({ shaders, remarks, plan }: Shaders): void {
    const none = plan
      ? "// There are no shaders: nothing here works on arrays."
      : "// The GPU target refuses this program.";
    this.viewers.wgsl(shaders.map(({ name, code }) => `// ----- ${name}.wgsl\n${code}`).join("\n") || none);
    byId("remarks").replaceChildren(...problems(remarks, this.reveal));
  }

  private showSteps(steps: Diff[]): void {
    const sections = steps.map(({ title, lines }) => {
      const count = (kind: DiffLine["kind"], sign: string) =>
        element("span", { className: `count ${kind}` }, sign + lines.filter((line) => line.kind === kind).length);
      const counts =
        lines.length > 0
          ? [count("added", "+"), count("removed", "−")]
          : [element("span", { className: "count" }, "no change")];
      const rows = lines.map(({ kind, text }) =>
        element("div", { className: `line ${kind}` }, ...(kind === "skipped" ? [text] : highlighted(text))),
      );
      const diff = element("div", { className: "diff" }, element("div", {}, ...rows));
      return element(
        "details",
        { open: lines.length > 0 },
        element("summary", {}, element("code", {}, title), ...counts),
        diff,
      );
    });
    const hint = element("p", { className: "hint" }, "Add a pass to the pipeline, and see here what it changes.");
    byId("passes").replaceChildren(...(sections.length > 0 ? sections : [hint]));
  }
}
