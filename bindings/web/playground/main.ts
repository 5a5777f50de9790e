/** The playground: it joins the editor, the views and the workers. */

import { hasWebGpu } from "../src/adapter.js";
import type { Diagnostic } from "../src/marlstone.js";
import { byId, duration, element } from "./dom.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples/index.js";
import { Helper } from "./helper.js";
import type { Analysis } from "./protocol.js";
import { RunView } from "./runner.js";
import { type State, fromHash, toHash } from "./state.js";
import { Views, problems } from "./views.js";

/** Milliseconds without a keystroke before the views follow. */
const TYPING_PAUSE = 120;
const NOTICE_TIME = 6000;
/** Browsers open no longer one. */
const MAX_LINK_LENGTH = 1_000_000;

const [analyst, runner] = [new Helper(), new Helper()];
analyst.start();
const pipeline = byId<HTMLInputElement>("pipeline");
const examples = byId<HTMLSelectElement>("examples");
const passes = byId<HTMLSelectElement>("add-pass");
const reveal = (diagnostic: Diagnostic) => editor.reveal(diagnostic);
const editor: Editor = new Editor(byId("editor"), edited);
const views = new Views(() => void analyse().then(save), reveal);
const runView = new RunView(() => void save(), reveal);
const timers = { typing: 0, notice: 0 };

function state(): State {
  return { source: editor.text, pipeline: pipeline.value, view: views.current, ...runView.state };
}

function restore(saved: State): void {
  [editor.text, pipeline.value, runView.state] = [saved.source, saved.pipeline, saved];
  views.select(saved.view);
  runner.cancel();
  examples.selectedIndex = 1 + EXAMPLES.findIndex(({ source }) => source === saved.source);
}

/** The address always carries the state, so a reload loses nothing. */
async function save(): Promise<void> {
  history.replaceState(null, "", await toHash(state()));
}

function notify(text: string): void {
  byId("notice").textContent = text;
  clearTimeout(timers.notice);
  timers.notice = window.setTimeout(() => byId("notice").replaceChildren(), NOTICE_TIME);
}

function asDiagnostics(thrown: unknown): Diagnostic[] {
  return [{ severity: "error", message: `Marlstone stopped: ${(thrown as Error).message}`, notes: [] }];
}

function edited(): void {
  if (EXAMPLES[examples.selectedIndex - 1]?.source !== editor.text) examples.selectedIndex = 0;
  clearTimeout(timers.typing);
  timers.typing = window.setTimeout(() => void Promise.all([save(), analyse()]), TYPING_PAUSE);
}

async function analyse(): Promise<void> {
  clearTimeout(timers.typing);
  const asked = state();
  const analysis = await analyst
    .ask("analyse", asked)
    .catch((thrown): Analysis => ({ diagnostics: asDiagnostics(thrown), milliseconds: 0, passes: [] }));
  if (!analysis || asked.source !== editor.text) return;
  const { diagnostics, shown, signatures, milliseconds } = analysis;
  const success = element("p", { className: "success" }, `Verified and transformed in ${duration(milliseconds)}`);
  byId("problems").replaceChildren(...(diagnostics.length > 0 ? problems(diagnostics, reveal) : [success]));
  editor.mark(diagnostics);
  views.show(asked.view, shown);
  if (signatures) runView.offer(signatures);
  if (passes.length === 1) {
    passes.append(...analysis.passes.map(({ name, summary }) => element("option", { title: summary }, name)));
  }
}

async function run(): Promise<void> {
  views.select("run");
  await Promise.all([analyse(), gpuChecked]);
  const asked = state();
  const pending = runner
    .ask("run", asked)
    .catch((thrown) => ({ diagnostics: asDiagnostics(thrown), printed: "", results: [], timings: [] }));
  showRunning();
  const outcome = await pending;
  showRunning();
  if (!outcome) return;
  runView.show(asked.target, outcome);
  if (outcome.diagnostics.length > 0 && asked.source === editor.text) editor.mark(outcome.diagnostics);
}

function stop(): void {
  runner.cancel();
  runView.show(state().target, undefined);
}

function showRunning(): void {
  document.body.classList.toggle("running", runner.isBusy);
  byId("start-label").textContent = runner.isBusy ? "Stop" : "Run";
  byId("outcome").ariaBusy = String(runner.isBusy);
}

async function share(): Promise<void> {
  await save();
  if (location.href.length > MAX_LINK_LENGTH) return notify("The source is too long for a link.");
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied. It carries the source, the pipeline and the inputs.");
  } catch {
    notify("The link is in the address bar.");
  }
}

/** What a link carries is never run unasked. */
async function open(): Promise<void> {
  const saved = location.hash
    ? await fromHash(location.hash).catch(() => notify("That link is damaged, and cannot be opened."))
    : undefined;
  if (saved || !editor.text) restore(saved ?? EXAMPLES[0]!);
  await analyse();
}

examples.append(...EXAMPLES.map(({ title }) => new Option(title)));
examples.onchange = () => {
  const example = EXAMPLES[examples.selectedIndex - 1]!;
  restore(example);
  void (example.view === "run" ? run() : analyse()).then(save);
};
pipeline.oninput = edited;
passes.onchange = () => {
  pipeline.value = `${pipeline.value.trim()} --${passes.value}`.trim();
  passes.selectedIndex = 0;
  edited();
};
// An arrow key would otherwise add the first pass at once.
passes.onkeydown = (event) => {
  if (event.key !== "ArrowDown" || !passes.showPicker) return;
  event.preventDefault();
  passes.showPicker();
};
byId("share").onclick = () => void share();
byId("start").onclick = () => (runner.isBusy ? stop() : void run());
byId("inputs").onkeydown = ({ key, ctrlKey, metaKey }) => void (key === "Enter" && !ctrlKey && !metaKey && run());
window.onhashchange = () => void open();
window.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    void run();
  } else if (event.key === "Escape" && runner.isBusy) {
    stop();
  }
};

// Looking for an adapter would compete with the first result.
const gpuChecked = open()
  .then(hasWebGpu)
  .then((has) => has || runView.disableGpu());
