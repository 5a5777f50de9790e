/** Runs a program in a worker, and shows what it prints and gives. */

import { button, byId, download, duration, element, hint } from "./dom.js";
import { Helper } from "./helper.js";
import type { Job, Outcome, Problem, Progress } from "./protocol.js";
import { card, resultCard } from "./results.js";
import type { Target } from "./state.js";
import { type Reveal, problemButtons } from "./views.js";

/** Laying out more characters would make the page slow. */
const MAX_SHOWN_TEXT = 100_000;
/** WebGPU has no call that ends a dispatch. */
const GPU_NOT_STOPPED =
  "No longer waiting for the GPU. A page cannot interrupt a shader, so one that has started runs on until it ends " +
  "or the browser resets the GPU.";

export function asProblems(thrown: unknown): Problem[] {
  return [{ severity: "error", message: `Marlstone stopped: ${(thrown as Error).message}` }];
}

/** Whether two jobs run the same way. The pipeline and the view play no part in that. */
function isSameRun(one: Job, other: Job): boolean {
  const settings = ({ state }: Job) => JSON.stringify([state.entry, state.target, state.inputs]);
  const isSameProgram = one.state.source === other.state.source && one.attachments === other.attachments;
  return isSameProgram && settings(one) === settings(other);
}

/** The card of printed text, which grows while the program runs. */
class Printout {
  private text = "";
  private frame = 0;
  private readonly lines = element("pre");
  private readonly more = Object.assign(hint("Only the start is shown. Save has the rest."), { hidden: true });
  private readonly save = button("Save", () => download("printed.txt", this.text), "Save what was printed");
  readonly card = card("Printed", [element("span", { className: "actions" }, this.save)], this.lines, this.more);

  constructor() {
    this.card.hidden = true;
  }

  append(text: string): void {
    this.text += text;
    this.card.hidden = false;
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  draw(): void {
    this.frame = 0;
    if (!this.more.hidden) return;
    const { scrollTop, scrollHeight, clientHeight } = this.lines;
    this.lines.textContent = this.text.slice(0, MAX_SHOWN_TEXT);
    this.more.hidden = this.text.length <= MAX_SHOWN_TEXT;
    // It follows the end, unless the reader has scrolled away from there.
    if (scrollTop + clientHeight >= scrollHeight - 2) this.lines.scrollTop = this.lines.scrollHeight;
  }
}

function timingsOf({ timings }: Outcome, target: Target): HTMLElement[] {
  const figure = (label: string, value: string) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value));
  const figures = timings.map(([label, time]) => figure(label, duration(time)));
  const where = figure("ran on", target === "gpu" ? "WebGPU" : "Wasm SIMD");
  return figures.length > 0 ? [element("dl", { className: "timings" }, where, ...figures)] : [];
}

export class Runner {
  private readonly helper = new Helper();
  /** The job whose outcome is shown, or awaited. */
  private job: Job | undefined;
  private isOnGpu = false;

  constructor(private readonly reveal: Reveal) {}

  get isBusy(): boolean {
    return this.helper.isBusy;
  }

  /** Gives nothing if the run is stopped. */
  async run(job: Job): Promise<Outcome | undefined> {
    const printout = new Printout();
    const follow = (progress: Progress) => {
      if ("isCalled" in progress) {
        this.isOnGpu = job.state.target === "gpu";
        byId("status").textContent = "Running…";
        return;
      }
      const isFirst = printout.card.hidden;
      printout.append(progress.printed);
      if (!isFirst) return;
      printout.draw();
      this.bringIntoView();
    };
    [this.job, this.isOnGpu] = [job, false];
    const pending = this.helper
      .ask("run", job, follow)
      .catch((thrown): Outcome => ({ problems: asProblems(thrown), results: [], timings: [] }));
    byId("outcome").replaceChildren(Object.assign(hint("Compiling…"), { id: "status" }), printout.card);
    this.compareWith(job);
    this.showBusy();
    const outcome = await pending;
    this.showBusy();
    if (!outcome) return undefined;

    printout.draw();
    const isSilent = outcome.problems.length + outcome.results.length === 0 && printout.card.hidden;
    byId("status").replaceWith(
      ...problemButtons(outcome.problems, this.reveal),
      ...(isSilent ? [hint("The function has ended. It returns nothing, and printed nothing.")] : []),
    );
    byId("outcome").append(...outcome.results.map(resultCard), ...timingsOf(outcome, job.state.target));
    this.bringIntoView();
    return outcome;
  }

  /** What was printed stays. */
  stop(): void {
    this.helper.cancel();
    byId("status").textContent = this.isOnGpu ? GPU_NOT_STOPPED : "Stopped.";
    this.showBusy();
  }

  /** Ends the run of another program, and removes its outcome. */
  clear(): void {
    this.helper.cancel();
    this.job = undefined;
    byId("outcome").replaceChildren();
    this.markOutdated(false);
    this.showBusy();
  }

  /** Marks the outcome as outdated, unless it is what this job would give. */
  compareWith(job: Job): void {
    this.markOutdated(this.job !== undefined && !isSameRun(this.job, job));
  }

  private markOutdated(isOutdated: boolean): void {
    byId("outdated").hidden = !isOutdated;
    byId("outcome").classList.toggle("stale", isOutdated);
  }

  /** On a small screen, the form alone fills the view. */
  private bringIntoView(): void {
    const [view, outcome] = [byId("run").getBoundingClientRect(), byId("outcome").getBoundingClientRect()];
    const isLow = outcome.bottom > view.bottom && outcome.top > view.top + view.height / 2;
    if (isLow || outcome.top < view.top) byId("outcome").scrollIntoView();
  }

  private showBusy(): void {
    document.body.classList.toggle("running", this.isBusy);
    byId("start-label").textContent = this.isBusy ? "Stop" : "Run";
    byId("outcome").ariaBusy = String(this.isBusy);
  }
}
