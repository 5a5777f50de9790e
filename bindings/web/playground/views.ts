/** The tabs, and the views that follow the source. */

import { byId, element, hint } from "./dom.js";
import { createViewer } from "./editor.js";
import { highlighted, mlir, wgsl } from "./languages.js";
import type { Analysis, Diff, DiffLine, Place, Problem, ShaderView } from "./protocol.js";
import { VIEWS, type View } from "./state.js";

export type Reveal = (place: Place) => void;

/** A button for each problem, which leads to its place. */
export function problemButtons(problems: Problem[], reveal: Reveal): HTMLElement[] {
  return problems.map(({ severity, file, line, column, message, place }) => {
    const prefix = place ? { source: "", definitions: "IRDL " }[place.text] : `${file}:`;
    return element(
      "button",
      { className: `problem ${severity}`, onclick: () => place && reveal(place) },
      element("b", {}, line ? `${prefix}${line}:${column}` : severity),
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

  /** Removes what was shown of another program. */
  clear(): void {
    Object.values(this.viewers).forEach((setText) => setText(""));
    ["passes", "remarks"].forEach((id) => byId(id).replaceChildren());
  }

  /** Without anything to show, the last good content stays, dimmed. */
  show(view: View, shown: Analysis["shown"]): void {
    if (view === "run") return;
    byId(view).classList.toggle("stale", !shown);
    if (!shown) return;
    if ("steps" in shown) this.showSteps(shown.steps);
    else if ("remarks" in shown) this.showShaders(shown);
    else if (view !== "passes") this.viewers[view](shown.code);
  }

  private showShaders({ shaders, remarks }: ShaderView): void {
    const none =
      shaders !== undefined
        ? "// There are no shaders: nothing here works on arrays."
        : "// The GPU target refuses this program.";
    this.viewers.wgsl(shaders || none);
    byId("remarks").replaceChildren(...problemButtons(remarks, this.reveal));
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
    const advice = hint("Add a pass to the pipeline, and see here what it changes.");
    byId("passes").replaceChildren(...(sections.length > 0 ? sections : [advice]));
  }
}
