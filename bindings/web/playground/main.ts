/** The playground: it joins the editors, the views, the drafts and the workers. */

import { hasWebGpu } from "../src/adapter.js";
import { messageOf } from "../src/errors.js";
import { assistance } from "./assistance.js";
import { notify } from "./dialog.js";
import { byId, chooseFiles, download, duration, element, hint } from "./dom.js";
import { showDrafts } from "./draft-list.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples/index.js";
import { type ProgramFile, acceptDrops, checkSourceSize, readFiles } from "./files.js";
import { Helper } from "./helper.js";
import { pickPass } from "./pass-picker.js";
import { withPass } from "./pipeline.js";
import type { Analysis, Job, OutputForm, Pass, Place, Problem } from "./protocol.js";
import { RunForm } from "./run-form.js";
import { Runner, asProblems } from "./runner.js";
import { type State, type Work, newWork } from "./state.js";
import { Views, problemButtons } from "./views.js";
import { Workspace } from "./workspace.js";

/** Milliseconds without a keystroke before the views follow. */
const TYPING_PAUSE = 120;
const OUTPUT_ENDINGS = { text: ".out.mlir", bytecode: ".out.mlirbc", shaders: ".wgsl" };

const [analyst, converter] = [new Helper(), new Helper()];
analyst.start();
const pipeline = byId<HTMLInputElement>("pipeline");
const examples = byId<HTMLSelectElement>("examples");
const editors: Record<Place["text"], Editor> = {
  source: new Editor(
    byId("editor"),
    "MLIR source",
    "source",
    assistance(() => editors.definitions.text),
    (isReplaced) => {
      if (isReplaced) form.startAnotherProgram();
      programEdited();
    },
  ),
  definitions: new Editor(
    byId("definitions"),
    "Dialects in IRDL",
    "definitions",
    assistance(() => ""),
    programEdited,
  ),
};
const views = new Views(() => {
  workspace.adjusted();
  void analyse();
}, reveal);
const runner = new Runner(reveal);
const form = new RunForm({
  edited() {
    workspace.edited();
    runner.compareWith(job());
  },
  adjusted() {
    workspace.adjusted();
    runner.compareWith(job());
  },
  open: (files, argument) => void openFiles(files, argument),
});
const workspace = new Workspace(
  { read: () => ({ ...job(), typedInputs: form.typedInputs }), show },
  exampleWork(EXAMPLES[0]!),
);
let typingTimer = 0;
let passes: Pass[] = [];
let latestAnalysis = Promise.resolve();

function exampleWork({ title, ...state }: State & { title: string }): Work {
  return newWork(title, state);
}

function job(): Job {
  const texts = { source: editors.source.text, definitions: editors.definitions.text, pipeline: pipeline.value };
  return { state: { ...texts, view: views.current, ...form.state }, attachments: form.attachments };
}

function show(work: Work): void {
  const { state } = work;
  editors.source.load(state.source);
  editors.definitions.load(state.definitions);
  showDefinitions(state.definitions !== "");
  pipeline.value = state.pipeline;
  form.load(work);
  runner.clear();
  views.clear();
  views.select(state.view);
  byId("problems").replaceChildren(hint(passes.length > 0 ? "Checking…" : "Loading the compiler…"));
  void analyse();
}

function showDefinitions(isShown: boolean): void {
  byId("definitions").hidden = !isShown;
  byId("definitions-toggle").ariaExpanded = String(isShown);
}

function reveal(place: Place): void {
  if (place.text === "definitions") showDefinitions(true);
  editors[place.text].reveal(place);
}

function mark(problems: Problem[]): void {
  Object.values(editors).forEach((editor) => editor.mark(problems));
}

function programEdited(): void {
  workspace.edited();
  runner.compareWith(job());
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(() => void analyse(), TYPING_PAUSE);
}

/** It also waits for any analysis that takes this one's place. */
async function analyse(): Promise<void> {
  clearTimeout(typingTimer);
  latestAnalysis = showAnalysis(job());
  for (let awaited; awaited !== latestAnalysis;) await (awaited = latestAnalysis);
}

async function showAnalysis(asked: Job): Promise<void> {
  const analysis = await analyst
    .ask("analyse", asked)
    .catch((thrown): Analysis => ({ problems: asProblems(thrown), milliseconds: 0, passes }));
  if (!analysis || asked.state.source !== editors.source.text) return;
  const { problems, shown, entries, milliseconds } = analysis;
  const success = element("p", { className: "success" }, `Verified and transformed in ${duration(milliseconds)}`);
  byId("problems").replaceChildren(...(problems.length > 0 ? problemButtons(problems, reveal) : [success]));
  mark(problems);
  views.show(asked.state.view, shown);
  if (entries) form.offer(entries);
  runner.compareWith(job());
  passes = analysis.passes;
  byId<HTMLButtonElement>("add-pass").disabled = passes.length === 0;
}

async function run(): Promise<void> {
  const before = workspace.current.id;
  views.select("run");
  workspace.adjusted();
  await Promise.all([analyse(), gpuChecked]);
  if (workspace.current.id !== before) return;
  const asked = job();
  const outcome = await runner.run(asked);
  if (outcome?.problems.length && asked.state.source === editors.source.text) mark(outcome.problems);
}

async function share(): Promise<void> {
  if (!(await workspace.updateAddress())) return notify("This is too large for a link. Save it from the File menu.");
  const { weights, arrays } = form.attachments;
  const omitted = weights || arrays.length > 0 ? ", but no weights or .npy files" : "";
  const carried = `It carries the source, the pipeline and the inputs${omitted}.`;
  try {
    await navigator.clipboard.writeText(location.href);
    notify(`The link is copied. ${carried}`);
  } catch {
    notify(`The link is in the address bar. ${carried}`);
  }
}

/** A program from a file starts without the inputs and weights of the one before. */
async function openProgram({ name, contents }: ProgramFile, definitions: string): Promise<void> {
  const source =
    typeof contents === "string" ? contents : await converter.ask("disassemble", { bytes: contents, definitions });
  if (source === undefined) return;
  checkSourceSize(source.length);
  const state = { ...job().state, source, definitions, entry: "main", inputs: [] };
  await workspace.open(newWork(name, state), { isDraft: true });
}

/** Programs are opened first, so that the files which come with one are given to it. */
async function openFiles(files: File[], argument?: number): Promise<void> {
  const failures: string[] = [];
  const fail = (name: string, reason: unknown) =>
    failures.push(`Cannot open ${name}: ${messageOf(reason).replace(/\.$/, "")}.`);
  const { programs, definitions, weights, arrays } = await readFiles(files, fail);
  for (const program of programs) {
    await openProgram(program, definitions ?? editors.definitions.text).catch((thrown) => fail(program.name, thrown));
  }
  if (definitions !== undefined && programs.length === 0) {
    editors.definitions.replace(definitions);
    showDefinitions(true);
  }
  if (weights) form.setWeights(weights);
  if (weights || arrays.length > 0) {
    views.select("run");
    await analyse();
    const left = arrays.length > 0 ? form.takeArrays(arrays, programs.length > 0 ? undefined : argument) : [];
    left.forEach(({ name }) => fail(name, "the function has no argument left for it"));
  }
  if (failures.length > 0) notify(failures.join(" "));
}

function fileName(ending: string): string {
  return workspace.current.title.replace(/\.(mlir|mlirbc|txt)$/i, "").replace(/[\s:,]+/g, "-") + ending;
}

async function saveOutput(outputForm: OutputForm): Promise<void> {
  const name = fileName(OUTPUT_ENDINGS[outputForm]);
  try {
    const contents = await converter.ask("output", { ...job(), form: outputForm });
    if (contents !== undefined) download(name, contents as BlobPart);
  } catch (thrown) {
    notify(`There is nothing to save: ${messageOf(thrown)}.`);
  }
}

async function openExample(): Promise<void> {
  const example = EXAMPLES[examples.selectedIndex - 1]!;
  examples.selectedIndex = 0;
  if ((await workspace.open(exampleWork(example))) && example.view === "run") await run();
}

const chooseAndOpen = () => chooseFiles({ multiple: true }, (files) => void openFiles(files));
const saveSource = () => download(fileName(".mlir"), editors.source.text);

examples.append(...EXAMPLES.map(({ title }) => new Option(title)));
examples.onchange = () => void openExample();
pipeline.oninput = programEdited;
byId("add-pass").onclick = () =>
  pickPass(passes, (name) => {
    pipeline.value = withPass(pipeline.value, name);
    programEdited();
  });
byId("definitions-toggle").onclick = () => showDefinitions(Boolean(byId("definitions").hidden));
byId("file-menu").onclick = () => byId("file-menu").hidePopover();
byId("open").onclick = chooseAndOpen;
byId("save-source").onclick = saveSource;
byId("save-definitions").onclick = () => download(fileName(".irdl.mlir"), editors.definitions.text);
for (const outputForm of Object.keys(OUTPUT_ENDINGS) as OutputForm[]) {
  byId(`save-${outputForm}`).onclick = () => void saveOutput(outputForm);
}
byId("drafts").onclick = () => void showDrafts(workspace);
byId("share").onclick = () => void share();
byId("start").onclick = () => (runner.isBusy ? runner.stop() : void run());
byId("inputs").onkeydown = ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && !ctrlKey && !metaKey && target instanceof HTMLInputElement) void run();
};
acceptDrops((files, target) => void openFiles(files, form.argumentAt(target)));

const SHORTCUTS = new Map<string, () => unknown>([
  ["Enter", run],
  ["o", chooseAndOpen],
  ["s", saveSource],
]);
window.onkeydown = (event) => {
  // The key may have closed a list of completions, or be about to close a dialog or the menu.
  if (event.defaultPrevented || document.querySelector(":modal, :popover-open")) return;
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && SHORTCUTS.get(event.key);
  if (shortcut) {
    event.preventDefault();
    shortcut();
  } else if (event.key === "Escape" && runner.isBusy) {
    runner.stop();
  }
};

// What a link carries is never run unasked. Looking for an adapter would compete with the first result.
const gpuChecked = workspace
  .follow()
  .then(() => latestAnalysis)
  .then(hasWebGpu)
  .then((has) => has || form.disableGpu());
