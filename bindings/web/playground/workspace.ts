/**
 * Keeps the user's work.
 *
 * Each program that is opened gets an entry in the browser's history, so Back leads to the one before. The entry names
 * a draft, which is written from the first edit on. Its address also carries the state if that fits, for links and for
 * programs that were never edited.
 */

import { notify } from "./dialog.js";
import { button, byId } from "./dom.js";
import * as drafts from "./drafts.js";
import { type Attachments, type Work, fromHash, newWork, toHash } from "./state.js";

/** Milliseconds without a change before the address follows. Safari refuses changes that come much faster. */
const ADDRESS_PAUSE = 350;

/** What `history.state` holds. */
interface Bookmark {
  id: string;
  title: string;
}

/** An opened program, and how much of it is stored. */
interface Slot extends Bookmark {
  isDraft: boolean;
  /** The time of the stored draft that this tab knows. */
  modified?: number | undefined;
  /** That of the write which is under way. */
  writing?: number | undefined;
  storedAttachments?: Attachments | undefined;
  /** What waits to be written. */
  unwritten?: Work | undefined;
  hasFailed?: boolean;
}

export interface Page {
  read(): Omit<Work, "title">;
  show(work: Work): void;
}

const currentBookmark = () => history.state as Bookmark | null;
const addressWith = (hash = "") => location.pathname + location.search + hash;

export class Workspace {
  private slot: Slot = { id: "", title: "", isDraft: false };
  /** Reads and writes of drafts take turns. */
  private queue: Promise<unknown> = drafts.recoverStashes().catch(() => {});
  private writesInFlight = 0;
  private addressTimer = 0;
  private addressVersion = 0;
  private fitsAddress = true;

  constructor(
    private readonly page: Page,
    private readonly firstWork: Work,
  ) {
    window.onpopstate = () => void this.follow();
    // Phones may close a page without asking it first.
    window.onpagehide = () => void this.stash();
    window.onbeforeunload = (event) => {
      if (!this.stash() || this.isAtRisk) event.preventDefault();
    };
  }

  get current(): Bookmark {
    return { id: this.slot.id, title: this.slot.title };
  }

  private get isAtRisk(): boolean {
    return Boolean(this.slot.hasFailed) && !this.fitsAddress;
  }

  /** Shows what the entry of the history stands for: its draft, or its link, or on a first visit the latest draft. */
  async follow(): Promise<void> {
    const [bookmark, hash] = [currentBookmark(), location.hash];
    const isBare = !bookmark && !hash && !this.slot.id;
    const id = isBare ? (await this.listDrafts().catch(() => []))[0]?.id : bookmark?.id;
    const draft = id ? await this.inTurn(() => drafts.readDraft(id)).catch(() => undefined) : undefined;
    const linked = !draft && hash ? await fromHash(hash).catch(() => undefined) : undefined;
    // The user may have gone on meanwhile.
    if (hash !== location.hash || bookmark?.id !== currentBookmark()?.id) return;

    if (!draft && !linked && hash) notify("That link is damaged, and cannot be opened.");
    else if (!draft && !linked && bookmark) notify(`“${bookmark.title}” is no longer in this browser.`);
    if (draft) this.enter(draft, { ...draft, storedAttachments: draft.attachments, isDraft: true }, "replaceState");
    else if (linked) this.enter(newWork(bookmark?.title ?? "A link", linked), { id }, "replaceState");
    else if (!this.slot.id) this.enter(this.firstWork, {}, "replaceState");
    else history.replaceState(this.current, "");
    // A link from elsewhere may be longer than those that this page writes.
    if (!(await this.updateAddress()) && linked) this.edited();
  }

  /** Goes on to another program. It gives false if the user would rather stay. */
  async open(work: Work, slot: Partial<Slot> = {}): Promise<boolean> {
    await this.updateAddress();
    if (this.isAtRisk && !confirm("This browser could not keep your work. Leave it all the same?")) return false;
    const left = this.slot;
    this.enter(work, slot, "pushState");
    if (left.isDraft && !left.hasFailed) {
      notify(
        `Your work on “${left.title}” is kept under Drafts. `,
        button("Go back", () => void this.openDraft(left.id)),
      );
    }
    if (slot.isDraft && !slot.modified) this.store();
    await this.updateAddress();
    return true;
  }

  async openDraft(id: string): Promise<void> {
    if (id === this.slot.id) return;
    const draft = await this.inTurn(() => drafts.readDraft(id));
    if (!draft) return notify("That draft is no longer in this browser.");
    byId("notice").replaceChildren();
    await this.open(draft, { ...draft, storedAttachments: draft.attachments, isDraft: true });
  }

  listDrafts(): Promise<drafts.Draft[]> {
    return this.inTurn(drafts.listDrafts);
  }

  deleteDraft(id: string): Promise<void> {
    if (id === this.slot.id) this.slot = { ...this.current, isDraft: false };
    this.showWarning();
    return this.inTurn(() => drafts.deleteDraft(id));
  }

  /** After a change that would be a loss to lose. */
  edited(): void {
    this.slot.isDraft = true;
    this.adjusted();
  }

  /** After a change, such as that of the tab, which is not worth a draft of its own. */
  adjusted(): void {
    if (this.slot.isDraft) this.store();
    clearTimeout(this.addressTimer);
    this.addressTimer = window.setTimeout(() => void this.updateAddress(), ADDRESS_PAUSE);
  }

  /** Gives whether the address carries the state. If it cannot, it carries nothing, and never an older state. */
  async updateAddress(): Promise<boolean> {
    clearTimeout(this.addressTimer);
    const version = ++this.addressVersion;
    const hash = await toHash(this.page.read().state);
    if (version === this.addressVersion && currentBookmark()?.id === this.slot.id) {
      history.replaceState(this.current, "", addressWith(hash));
      this.fitsAddress = hash !== undefined;
      this.showWarning();
    }
    return hash !== undefined;
  }

  private enter(work: Work, known: Partial<Slot>, move: "pushState" | "replaceState"): void {
    const { id = drafts.newId(), isDraft = false, modified, storedAttachments } = known;
    this.slot = { id, title: work.title, isDraft, modified, storedAttachments };
    history[move](this.current, "", move === "pushState" ? addressWith() : undefined);
    document.title = `${work.title} · Marlstone playground`;
    this.page.show(work);
  }

  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const done = this.queue.then(job);
    this.queue = done.catch(() => {});
    return done;
  }

  private store(): void {
    const slot = this.slot;
    const isQueued = slot.unwritten !== undefined;
    slot.unwritten = { ...this.page.read(), title: slot.title };
    if (isQueued) return;
    this.writesInFlight += 1;
    void this.inTurn(() => this.write(slot))
      .then(
        () => (slot.hasFailed = false),
        () => (slot.hasFailed = true),
      )
      .then(() => {
        this.writesInFlight -= 1;
        this.showWarning();
      });
  }

  private async write(slot: Slot): Promise<void> {
    const { attachments, ...work } = slot.unwritten!;
    const [oldId, modified] = [slot.id, Date.now()];
    [slot.unwritten, slot.writing] = [undefined, modified];
    slot.id = await drafts.writeDraft({ ...work, id: oldId, modified }, [slot.modified ?? 0]);
    slot.modified = modified;
    if (slot.id !== oldId && currentBookmark()?.id === oldId)
      history.replaceState({ id: slot.id, title: slot.title }, "");
    if (slot.id !== oldId || attachments !== slot.storedAttachments)
      await drafts.writeAttachments(slot.id, attachments);
    slot.storedAttachments = attachments;
    if (!slot.unwritten) drafts.dropStash(oldId);
  }

  /** Gives whether the page could close now without losing what it is writing. */
  private stash(): boolean {
    if (this.writesInFlight === 0) return true;
    const { id, title, modified = 0, writing = 0, storedAttachments, isDraft } = this.slot;
    const { attachments, ...work } = this.page.read();
    if (!isDraft) return false;
    try {
      drafts.stash({ ...work, id, title, modified: Date.now() }, [modified, writing]);
    } catch {
      return false;
    }
    return attachments === storedAttachments || (!attachments.weights && attachments.arrays.length === 0);
  }

  private showWarning(): void {
    const tooLarge =
      this.fitsAddress || !this.slot.isDraft
        ? ""
        : "This is too large for a link. It is kept as a draft in this browser.";
    byId("keeping").textContent = this.slot.hasFailed
      ? "This browser could not keep a draft. Save your work from the File menu."
      : tooLarge;
  }
}
