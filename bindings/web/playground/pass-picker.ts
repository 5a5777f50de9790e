/** The dialog that finds a pass by its name or summary. */

import { closeDialog, showDialog } from "./dialog.js";
import { element, hint } from "./dom.js";
import type { Pass } from "./protocol.js";

/** The likeliest come first: names that start with the words, names that hold them, and then summaries. */
function matching(passes: Pass[], query: string): Pass[] {
  const words = query.toLowerCase().match(/\w+/g) ?? [];
  const holdsWords = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name }: Pass) => (name.startsWith(words.join("-")) ? 0 : holdsWords(name) ? 1 : 2);
  return passes
    .filter(({ name, summary }) => holdsWords(`${name} ${summary}`))
    .sort((one, other) => rank(one) - rank(other));
}

export function pickPass(passes: Pass[], add: (name: string) => void): void {
  const list = element("div", { className: "choices" });
  const search = element("input", {
    ariaLabel: "Search the passes",
    placeholder: "Search; Enter adds the first",
    autofocus: true,
    spellcheck: false,
    autocapitalize: "off",
  });
  const choice = ({ name, summary }: Pass) => {
    const onclick = () => {
      closeDialog();
      add(name);
    };
    return element("button", { className: "choice", onclick }, element("code", {}, name), hint(summary));
  };
  const showMatches = () => {
    const found = matching(passes, search.value);
    list.replaceChildren(...(found.length > 0 ? found.map(choice) : [hint("No pass matches.")]));
  };
  search.oninput = showMatches;
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // The key would otherwise press the button that gets the focus back.
    event.preventDefault();
    list.querySelector("button")?.click();
  };
  showMatches();
  showDialog("Add a pass", search, list);
}
