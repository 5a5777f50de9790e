/** Strings become text nodes here, so nothing that a user wrote is ever read as markup. */

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function button(label: string, onclick: () => void, ariaLabel: string | null = null): HTMLButtonElement {
  return element("button", { type: "button", onclick, ariaLabel }, label);
}

export function hint(text: string): HTMLElement {
  return element("p", { className: "hint" }, text);
}

export function download(name: string, ...contents: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(contents));
  element("a", { href, download: name }).click();
  // Nothing tells when the browser has read it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls back only if the user chooses something. */
export function chooseFiles(properties: { accept?: string; multiple?: boolean }, take: (files: File[]) => void): void {
  const chooser = element("input", { type: "file", ...properties });
  chooser.onchange = () => take([...(chooser.files ?? [])]);
  chooser.click();
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return milliseconds < 0.1 ? "< 0.1 ms" : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}
