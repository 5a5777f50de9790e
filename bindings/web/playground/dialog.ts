/** The page's one dialog, and its notices. */

import { byId } from "./dom.js";

const NOTICE_TIME = 8000;
let noticeTimer = 0;

export function showDialog(title: string, ...contents: HTMLElement[]): void {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...contents);
  byId<HTMLDialogElement>("dialog").showModal();
}

export function closeDialog(): void {
  byId<HTMLDialogElement>("dialog").close();
}

/** Shows a message for a while, perhaps with a button. */
export function notify(...contents: (string | HTMLElement)[]): void {
  byId("notice").replaceChildren(...contents);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => byId("notice").replaceChildren(), NOTICE_TIME);
}
