/** The Run view: its form, and what a run gives. */

import type { Diagnostic, Parameter, Signature } from "../src/marlstone.js";
import { byId, duration, element } from "./dom.js";
import type { Outcome, Preview } from "./protocol.js";
import type { State, Target } from "./state.js";
import { problems } from "./views.js";

/** For a dimension that the type leaves open. */
const USUAL_SIZE = 4;

function defaultInput({ shape }: Parameter, index: number): string {
  if (shape?.length === 0) return "1";
  const sizes = shape?.every((size) => size !== null)
    ? ""
    : `${(shape ?? [null]).map((size) => size ?? USUAL_SIZE).join("x")} = `;
  return `${sizes}random(${index + 1})`;
}

export class RunView {
  private entry = "main";
  private inputs: string[] = [];
  private signatures: Signature[] = [];
  /** What the fields were made for. */
  private shown: Parameter[] | undefined;
  private readonly entries = byId<HTMLSelectElement>("entry");
  private readonly gpu = byId<HTMLInputElement>("gpu");

  constructor(
    private readonly onChange: () => void,
    private readonly reveal: (diagnostic: Diagnostic) => void,
  ) {
    byId("targets").onchange = onChange;
    this.entries.onchange = () => {
      [this.entry, this.inputs, this.shown] = [this.entries.value, [], undefined];
      this.showFields();
      onChange();
    };
  }

  get state(): Pick<State, "entry" | "target" | "inputs"> {
    return { entry: this.entry, target: this.gpu.checked ? "gpu" : "cpu", inputs: [...this.inputs] };
  }

  set state({ entry, target, inputs }: Pick<State, "entry" | "target" | "inputs">) {
    [this.entry, this.inputs, this.shown] = [entry, [...inputs], undefined];
    byId<HTMLInputElement>(this.gpu.disabled ? "cpu" : target).checked = true;
    byId("outcome").replaceChildren();
  }

  disableGpu(): void {
    this.gpu.disabled = byId<HTMLInputElement>("cpu").checked = true;
    byId("no-gpu").hidden = false;
  }

  offer(signatures: Signature[]): void {
    this.signatures = signatures;
    const names = signatures.map(({ name }) => name);
    if (!names.includes(this.entry)) this.entry = names.includes("main") ? "main" : (names[0] ?? "main");
    this.entries.replaceChildren(...names.map((name) => new Option(`@${name}`, name, false, name === this.entry)));
    this.showFields();
  }

  private showFields(): void {
    const parameters = this.signatures.find(({ name }) => name === this.entry)?.arguments ?? [];
    const shown = this.shown;
    if (JSON.stringify(parameters) === JSON.stringify(shown)) return;
    this.shown = parameters;
    // An input lasts as long as its parameter's shape does.
    this.inputs = parameters.map((parameter, index) => {
      const isReshaped = shown && JSON.stringify(shown[index]?.shape) !== JSON.stringify(parameter.shape);
      return (isReshaped ? undefined : this.inputs[index]) ?? defaultInput(parameter, index);
    });
    const fields = parameters.map((parameter, index) => {
      const field = element("input", {
        value: this.inputs[index]!,
        spellcheck: false,
        autocapitalize: "off",
        autocomplete: "off",
      });
      field.oninput = () => {
        this.inputs[index] = field.value;
        this.onChange();
      };
      return element("label", {}, element("span", {}, element("b", {}, `%arg${index}`), ` ${parameter.text}`), field);
    });
    byId("inputs").replaceChildren(...fields);
    byId("input-help").hidden = parameters.every(({ shape }) => shape?.length === 0);
  }

  /** Without an outcome, the run was stopped. */
  show(target: Target, outcome: Outcome | undefined): void {
    if (!outcome) return byId("outcome").replaceChildren(element("p", { className: "hint" }, "Stopped."));
    const figure = (label: string, value: string) =>
      element("div", {}, element("dt", {}, label), element("dd", {}, value));
    const figures = outcome.timings.map(([label, time]) => figure(label, duration(time)));
    const where = figure("ran on", target === "gpu" ? "WebGPU" : "Wasm SIMD");
    byId("outcome").replaceChildren(
      ...problems(outcome.diagnostics, this.reveal),
      ...(figures.length > 0 ? [element("dl", { className: "timings" }, where, ...figures)] : []),
      ...(outcome.printed ? [card("Printed", "", element("pre", {}, outcome.printed))] : []),
      ...outcome.results.map(result),
    );
  }
}

function card(title: string, detail: string, ...contents: HTMLElement[]): HTMLElement {
  return element("section", { className: "card" }, element("h2", {}, title, element("code", {}, detail)), ...contents);
}

function result({ type, rows, picture }: Preview, index: number): HTMLElement {
  const table = element(
    "table",
    {},
    ...rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell)))),
  );
  const shown = card(`Result ${index}`, type, element("div", { className: "numbers" }, table));
  if (picture) {
    const { width, height } = picture.pixels;
    const canvas = element("canvas", { width, height, role: "img", ariaLabel: `A picture of result ${index}` });
    canvas.classList.toggle("coarse", Math.max(width, height) < 200);
    canvas.getContext("2d")?.putImageData(picture.pixels, 0, 0);
    shown.firstElementChild?.after(canvas);
    if (picture.range)
      shown.firstElementChild?.append(
        element("span", { className: "legend" }, picture.range[0], element("i"), picture.range[1]),
      );
  }
  return shown;
}
