/** The form of the Run view: the function, the target, the weights and a field for each argument. */

import { button, byId, chooseFiles, element } from "./dom.js";
import type { Argument, Entry } from "./protocol.js";
import type { Attachments, State, Work } from "./state.js";

/** For a dimension that the type leaves open. */
const USUAL_SIZE = 4;

export interface RunFormListener {
  /** An input or an attachment has changed. */
  edited(): void;
  /** The function or the target has changed. */
  adjusted(): void;
  /** The user has chosen files for the argument at an index. */
  open(files: File[], argument: number): void;
}

function defaultInput({ shape }: Argument, index: number): string {
  if (shape?.length === 0) return "1";
  const sizes = shape?.every((size) => size !== null)
    ? ""
    : `${(shape ?? [null]).map((size) => size ?? USUAL_SIZE).join("x")} = `;
  return `${sizes}random(${index + 1})`;
}

/** An input belongs to its argument, so it outlasts the choice of another function and reaches no other argument. */
const keyOf = (entry: string, { name, text }: Argument) => JSON.stringify([entry, name, text]);
const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export class RunForm {
  attachments: Attachments = { arrays: [] };
  typedInputs: Work["typedInputs"] = {};
  private entryName = "main";
  private entries: Entry[] = [];
  /** What a link or an example gave by position, until the arguments are known. */
  private given: string[] | undefined;
  /** Whether the next entries come from an edit of the program that the present ones are from. */
  private isSameProgram = false;
  private readonly chooser = byId<HTMLSelectElement>("entry");
  private readonly gpu = byId<HTMLInputElement>("gpu");

  constructor(private readonly listener: RunFormListener) {
    byId("targets").onchange = () => listener.adjusted();
    this.chooser.onchange = () => {
      this.entryName = this.chooser.value;
      this.showFields();
      listener.adjusted();
    };
  }

  private get arguments(): Argument[] {
    return this.entries.find(({ name }) => name === this.entryName)?.arguments ?? [];
  }

  private get inputs(): string[] {
    return this.arguments.map((it, index) => this.typedInputs[keyOf(this.entryName, it)] ?? defaultInput(it, index));
  }

  get state(): Pick<State, "entry" | "target" | "inputs"> {
    return { entry: this.entryName, target: this.gpu.checked ? "gpu" : "cpu", inputs: this.given ?? this.inputs };
  }

  load({ state, attachments, typedInputs }: Work): void {
    [this.entryName, this.given, this.entries] = [state.entry, state.inputs, []];
    [this.attachments, this.typedInputs] = [attachments, typedInputs];
    byId<HTMLInputElement>(this.gpu.disabled ? "cpu" : state.target).checked = true;
    this.showFields();
    this.showWeights();
  }

  /** After the whole source was replaced. */
  startAnotherProgram(): void {
    [this.given, this.isSameProgram] = [undefined, false];
  }

  disableGpu(): void {
    this.gpu.disabled = byId<HTMLInputElement>("cpu").checked = true;
    byId("no-gpu").hidden = false;
  }

  offer(entries: Entry[]): void {
    const [oldEntries, oldName, oldArguments] = [this.entries, this.entryName, this.arguments];
    const names = entries.map(({ name }) => name);
    if (!names.includes(oldName)) {
      const renamed = this.isSameProgram && names.find((name) => !oldEntries.some((old) => old.name === name));
      this.entryName = renamed || (names.includes("main") ? "main" : (names[0] ?? oldName));
    }
    this.entries = entries;

    const isNew = (name: string) => name === oldName || !oldEntries.some((old) => old.name === name);
    const isRenaming = this.isSameProgram && isNew(this.entryName) && oldArguments.length === this.arguments.length;
    for (const [index, argument] of this.arguments.entries()) {
      // An input follows its argument through an edit of a name or of the element type.
      const old = isRenaming && isSame(oldArguments[index]!.shape, argument.shape) ? oldArguments[index] : undefined;
      const isMoved = oldArguments.some(({ name }, other) => other !== index && name === argument.name);
      const carried = old && !isMoved ? this.typedInputs[keyOf(oldName, old)] : undefined;
      const input = (this.entryName === oldName ? this.given?.[index] : undefined) ?? carried;
      if (input !== undefined) this.remember(argument, input);
    }
    [this.given, this.isSameProgram] = [undefined, true];
    if (!isSame(entries, oldEntries)) this.showFields();
  }

  setWeights(weights: File | undefined): void {
    this.attachments = { ...this.attachments, weights };
    this.showWeights();
    this.listener.edited();
  }

  /** The argument that an event's target belongs to. */
  argumentAt(target: EventTarget | null): number | undefined {
    const index = [...byId("inputs").children].findIndex((field) => target instanceof Node && field.contains(target));
    return index < 0 ? undefined : index;
  }

  /**
   * Gives `.npy` files to the arguments of their names, and the others in order to those that are left, from `first` on
   * or else to those that have no file. It gives back the files that found no argument.
   */
  takeArrays(files: File[], first?: number): File[] {
    const [all, inputs] = [this.arguments, this.inputs];
    const namedBy = (file: File) => all.findIndex(({ name }) => `${name.slice(1)}.npy` === file.name);
    const chosen = files.map((file) => (first === undefined ? namedBy(file) : -1));
    const open = [...all.keys()].filter((index) => index >= (first ?? 0) && !chosen.includes(index));
    const empty = open.filter((index) => !this.attachments.arrays.some(({ name }) => name === inputs[index]));
    const free = first === undefined && empty.length > 0 ? empty : open;
    const left = files.filter((file, position) => {
      const argument = all[chosen[position]! >= 0 ? chosen[position]! : (free.shift() ?? -1)];
      if (argument) this.attach(argument, file);
      return !argument;
    });
    this.showFields();
    this.listener.edited();
    return left;
  }

  private attach(argument: Argument, file: File): void {
    this.remember(argument, "");
    const used = new Set(Object.values(this.typedInputs));
    const arrays = this.attachments.arrays.filter(({ name }) => used.has(name));
    let name = file.name;
    for (let copy = 2; arrays.some((other) => other.name === name); copy++) name = `${copy}-${file.name}`;
    this.attachments = { ...this.attachments, arrays: [...arrays, new File([file], name)] };
    this.remember(argument, name);
  }

  private remember(argument: Argument, input: string): void {
    this.typedInputs = { ...this.typedInputs, [keyOf(this.entryName, argument)]: input };
  }

  private showWeights(): void {
    const { weights } = this.attachments;
    const remove = button("Remove", () => this.setWeights(undefined), "Remove the weights");
    byId("weights").replaceChildren(...(weights ? ["Weights: ", element("code", {}, weights.name), remove] : []));
  }

  private showFields(): void {
    const options = this.entries.map(({ name }) => new Option(`@${name}`, name, false, name === this.entryName));
    this.chooser.replaceChildren(...options);
    const inputs = this.inputs;
    byId("inputs").replaceChildren(...this.arguments.map((it, index) => this.field(it, index, inputs[index]!)));
    byId("input-help").hidden = this.arguments.every(({ shape }) => shape?.length === 0);
  }

  private field(argument: Argument, index: number, value: string): HTMLElement {
    const input = element("input", { value, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    input.oninput = () => {
      this.remember(argument, input.value);
      this.listener.edited();
    };
    const caption = element("span", { title: argument.text }, element("b", {}, argument.name), ` ${argument.text}`);
    const field = element("div", { className: "field" }, element("label", {}, caption, input));
    const choose = () => chooseFiles({ accept: ".npy" }, (files) => this.listener.open(files, index));
    if (argument.shape?.length !== 0) field.append(button(".npy", choose, `Open a .npy file for ${argument.name}`));
    return field;
  }
}
