/** Drafts in the browser's IndexedDB. Attachments are stored apart, so that a keystroke does not copy the weights. */

import { createStore, del, get, set, update, values } from "idb-keyval";
import type { Attachments, Work } from "./state.js";

export interface Draft extends Omit<Work, "attachments"> {
  id: string;
  /** When it was written, in milliseconds since 1970. */
  modified: number;
}

const STASH_PREFIX = "marlstone-draft-";

const drafts = createStore("marlstone-drafts", "drafts");
const attached = createStore("marlstone-attachments", "attachments");

/** The latest comes first. */
export async function listDrafts(): Promise<Draft[]> {
  return (await values<Draft>(drafts)).sort((one, other) => other.modified - one.modified);
}

export async function readDraft(id: string): Promise<(Draft & Work) | undefined> {
  const [draft, attachments] = await Promise.all([get<Draft>(id, drafts), get<Attachments>(id, attached)]);
  return draft && { ...draft, attachments: attachments ?? { arrays: [] } };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * Gives the id that it was written under. That is a new one if the stored draft is from none of the `known` times, so
 * that both versions are kept when another tab has edited it too.
 */
export async function writeDraft(draft: Draft, known: number[]): Promise<string> {
  let isWritten = false;
  const choose = (stored: Draft | undefined) => {
    isWritten = !stored || known.includes(stored.modified);
    return isWritten ? draft : stored!;
  };
  await update(draft.id, choose, drafts);
  return isWritten ? draft.id : writeDraft({ ...draft, id: newId() }, []);
}

/** A page that closes cannot wait for IndexedDB, but `localStorage` takes a few megabytes at once. It throws for more. */
export function stash(draft: Draft, known: number[]): void {
  localStorage.setItem(STASH_PREFIX + draft.id, JSON.stringify([draft, known]));
}

export function dropStash(id: string): void {
  localStorage.removeItem(STASH_PREFIX + id);
}

/** Writes the drafts that pages have stashed as they closed. */
export async function recoverStashes(): Promise<void> {
  for (const [key, text] of Object.entries<string>(localStorage)) {
    if (!key.startsWith(STASH_PREFIX)) continue;
    const [draft, known] = JSON.parse(text) as [Draft, number[]];
    await writeDraft(draft, known);
    dropStash(draft.id);
  }
}

export function writeAttachments(id: string, attachments: Attachments): Promise<void> {
  return set(id, attachments, attached);
}

export async function deleteDraft(id: string): Promise<void> {
  await Promise.all([del(id, drafts), del(id, attached)]);
}
