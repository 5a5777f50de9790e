/** The dialog that leads back to earlier work. */

import { closeDialog, showDialog } from "./dialog.js";
import { button, element, hint } from "./dom.js";
import type { Draft } from "./drafts.js";
import type { Workspace } from "./workspace.js";

const EXCERPT_LENGTH = 80;

/** Drafts may share a title, and the line that names a function tells most of them apart. */
function excerpt(source: string): string {
  const start = Math.max(source.indexOf("func.func"), 0);
  return source.slice(start, start + EXCERPT_LENGTH).split("\n")[0]!;
}

function row({ id, title, modified, state }: Draft, workspace: Workspace): HTMLElement {
  const time = new Date(modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const onclick = () => {
    closeDialog();
    void workspace.openDraft(id);
  };
  const choice = element(
    "button",
    { className: "choice", onclick },
    element("b", {}, title),
    element("code", {}, excerpt(state.source)),
    hint(id === workspace.current.id ? `${time}, open now` : time),
  );
  const remove = () => {
    if (confirm(`Delete the draft “${title}” for good?`)) void workspace.deleteDraft(id).then(() => shown.remove());
  };
  const shown = element("div", { className: "draft" }, choice, button("Delete", remove, `Delete ${title}`));
  return shown;
}

export async function showDrafts(workspace: Workspace): Promise<void> {
  const drafts = await workspace.listDrafts().catch(() => undefined);
  showDialog(
    "Drafts",
    hint(
      drafts
        ? "Whatever you edit or open is kept here, in this browser alone, until you delete it."
        : "This browser does not let the page keep drafts.",
    ),
    element("div", { className: "choices" }, ...(drafts ?? []).map((draft) => row(draft, workspace))),
  );
}
