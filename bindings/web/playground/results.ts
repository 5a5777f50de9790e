/** A result's card, and the dialog with all of its elements. */

import { type Tensor, elementCount } from "../src/tensor.js";
import { showDialog } from "./dialog.js";
import { button, download, element } from "./dom.js";
import { writeNpy } from "./npy.js";
import { formatElement, formatType } from "./numbers.js";
import type { Picture, Result } from "./protocol.js";

/** The rows and columns of a card, which has half as many rows below a picture. */
const MAX_SHOWN = 8;
/** In the dialog, a long row is broken into lines. */
const LINE_LENGTH = 10;
const PAGE_LINES = 200;

export function card(title: string, details: HTMLElement[], ...contents: HTMLElement[]): HTMLElement {
  const heading = element("div", { className: "heading" }, element("h2", {}, title), ...details);
  return element("section", { className: "card" }, heading, ...contents);
}

const cell = (text: string) => element("td", {}, text);
const numbers = (rows: HTMLElement[]) => element("div", { className: "numbers" }, element("table", {}, ...rows));

function firstFew<T>(count: number, most: number, ellipsis: () => T, make: (index: number) => T): T[] {
  return Array.from({ length: Math.min(count, most + 1) }, (_, index) =>
    index === most && count > most + 1 ? ellipsis() : make(index),
  );
}

function rowsAndColumns({ shape }: Tensor): [number, number] {
  return [elementCount(shape) && elementCount(shape.slice(0, -1)), shape.at(-1) ?? 1];
}

function excerpt(tensor: Tensor, mostRows: number): HTMLElement {
  const [rows, columns] = rowsAndColumns(tensor);
  const cellsOf = (row: number) =>
    firstFew(
      columns,
      MAX_SHOWN,
      () => cell("…"),
      (column) => cell(formatElement(tensor, row * columns + column)),
    );
  const ellipsis = () => element("tr", {}, cell("⋮"));
  return numbers(firstFew(rows, mostRows, ellipsis, (row) => element("tr", {}, ...cellsOf(row))));
}

/** `[1, 20]`, for a position in row-major order. */
function subscripts(shape: number[], position: number): string {
  return `[${shape.map((size, axis) => Math.floor(position / elementCount(shape.slice(axis + 1))) % size).join(", ")}]`;
}

function showAll({ title, tensor }: Result): void {
  const [rows, columns] = rowsAndColumns(tensor);
  const linesPerRow = Math.ceil(columns / LINE_LENGTH);
  const lines = rows * linesPerRow;
  const pages = Math.ceil(lines / PAGE_LINES);
  const line = (index: number) => {
    const column = (index % linesPerRow) * LINE_LENGTH;
    const start = Math.floor(index / linesPerRow) * columns + column;
    const length = Math.min(LINE_LENGTH, columns - column);
    const cells = Array.from({ length }, (_, offset) => cell(formatElement(tensor, start + offset)));
    return element("tr", {}, element("th", { scope: "row" }, subscripts(tensor.shape, start)), ...cells);
  };

  const field = element("input", { type: "number", min: "1", max: String(pages), ariaLabel: "Page" });
  let table = numbers([]);
  const turnTo = (wanted: number) => {
    const page = Math.min(Math.max(Math.trunc(wanted) || 1, 1), pages);
    const first = (page - 1) * PAGE_LINES;
    const next = numbers(Array.from({ length: Math.min(PAGE_LINES, lines - first) }, (_, it) => line(first + it)));
    table.replaceWith(next);
    [table, field.valueAsNumber] = [next, page];
  };
  field.onchange = () => turnTo(field.valueAsNumber);
  turnTo(1);
  const turner = (label: string, step: number) => button(label, () => turnTo(field.valueAsNumber + step));
  const pager = element("div", { className: "controls", hidden: pages === 1 });
  pager.append(turner("Previous", -1), field, `of ${pages}`, turner("Next", 1));
  showDialog(`${title}: ${formatType(tensor)}`, pager, table);
}

function canvasOf({ pixels }: Picture, title: string): HTMLElement {
  const { width, height } = pixels;
  const canvas = element("canvas", { width, height, role: "img", ariaLabel: `${title}, as a picture` });
  canvas.classList.toggle("coarse", Math.max(width, height) < 200);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

export function resultCard(result: Result): HTMLElement {
  const { title, fileName, tensor, picture } = result;
  const mostRows = picture ? MAX_SHOWN / 2 : MAX_SHOWN;
  const [rows, columns] = rowsAndColumns(tensor);
  const details: HTMLElement[] = [element("code", {}, formatType(tensor))];
  if (picture?.range) {
    details.push(element("span", { className: "legend" }, picture.range[0], element("i"), picture.range[1]));
  }
  const actions = element("span", { className: "actions" });
  const isExcerpt = rows > mostRows + 1 || columns > MAX_SHOWN + 1 || tensor.shape.length > 2;
  if (rows > 0 && isExcerpt) actions.append(button("Show all", () => showAll(result)));
  actions.append(button("Save .npy", () => download(`${fileName}.npy`, writeNpy(tensor))));
  // Few numbers say more than their picture does, so they come first.
  const contents = [excerpt(tensor, mostRows), ...(picture ? [canvasOf(picture, title)] : [])];
  return card(title, [...details, actions], ...(rows * columns > 4 * MAX_SHOWN ** 2 ? contents.reverse() : contents));
}
