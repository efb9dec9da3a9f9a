// What was guessed of a folder, and the means to correct its cell and rows by eye.

import { Character, type GuessOptions, type Pack } from "spritedoll/tools";
import { fillList, find, make } from "./dom.js";
import { corrections } from "./guesses.js";
import { report } from "./notice.js";
import { paint, union, zoomToFit } from "./pictures.js";
import type { Opened } from "./sources.js";
import { forThisPage } from "./wording.js";

const DIRECTIONS = [
  "down",
  "left",
  "right",
  "up",
  "down-left",
  "down-right",
  "up-left",
  "up-right",
];
/** The most that a row's picture measures, in CSS pixels. */
const SIDE = 96;

/** Draws each row's first cell whole, so that a wrong size shows as a figure cut apart. */
async function paintRows(pack: Pack, rows: readonly (readonly [string, HTMLCanvasElement])[]) {
  const [character, action] = [new Character(pack), pack.defaultAction];
  if (action === undefined) return;
  for (const [direction, canvas] of rows) {
    paint(canvas, union([character.cell(action)]), await character.image({ action, direction }));
    zoomToFit(canvas, SIDE, SIDE);
  }
}

function showRows(names: readonly string[], pack: Pack | Error): () => string[] {
  const choices = [...new Set([...names, ...DIRECTIONS])];
  const rows = names.map((name, at) => {
    const options = choices.map((choice) => new Option(choice, choice, false, choice === name));
    const select = make("select", { ariaLabel: `Row ${String(at + 1)} faces` }, ...options);
    return { name, select, canvas: make("canvas", { ariaHidden: "true", width: 1, height: 1 }) };
  });
  for (const row of rows) {
    // Each direction has one row, so naming one row renames the other.
    row.select.onchange = () => {
      const other = rows.find((it) => it !== row && it.select.value === row.select.value);
      if (other) other.select.value = other.name = row.name;
      row.name = row.select.value;
    };
  }
  const items = rows.map(({ canvas, select }) => make("li", {}, canvas, select));
  find("ol", "guess-rows").replaceChildren(...items);
  const pictures = rows.map(({ name, canvas }) => [name, canvas] as const);
  if (!(pack instanceof Error)) paintRows(pack, pictures).catch(report);
  return () => rows.map(({ name }) => name);
}

export interface Corrector {
  /** Is told at once of each correction, and only of what the user has settled. */
  correct(settled: GuessOptions): void;
  guessAgain(): Promise<void>;
}

export function showGuess({ guessed, pack }: Opened, corrector: Corrector): void {
  find("div", "guess").hidden = !guessed;
  if (!guessed) return;
  const { guess, folder } = guessed;
  fillList(find("ul", "guess-notes"), guess.notes.map(forThisPage));
  find("button", "get-bundle").hidden = pack instanceof Error;
  const form = find("form", "guess-form");
  form.hidden = !guess.cell;
  const sides = [find("input", "cell-width"), find("input", "cell-height")] as const;
  sides.forEach((side, axis) => (side.value = String(guess.cell?.[axis] ?? 1)));
  let chosen = showRows(guess.rows, pack);
  const rowCount = find("input", "row-count");
  rowCount.value = String(guess.rows.length);
  rowCount.onchange = () => {
    if (!rowCount.checkValidity()) return;
    const names = [...new Set([...chosen(), ...DIRECTIONS])].slice(0, rowCount.valueAsNumber);
    chosen = showRows(names, new Error("not cut yet"));
  };
  const entered = (): GuessOptions => {
    const isSettled = corrections(folder).directions ?? chosen().join() !== guess.rows.join();
    const cell = [sides[0].valueAsNumber, sides[1].valueAsNumber] as const;
    return { cell, directions: isSettled ? chosen() : undefined };
  };
  form.onchange = () => {
    if (form.checkValidity()) corrector.correct(entered());
  };
  const guessWith = async (settled: GuessOptions) => {
    const focused = document.activeElement as HTMLElement | null;
    corrector.correct(settled);
    // The answer fills the form afresh, and would overwrite what was entered meanwhile.
    form.inert = true;
    await corrector.guessAgain().catch(report);
    form.inert = false;
    focused?.focus();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    void guessWith(entered());
  };
  find("button", "forget-guess").onclick = () => void guessWith({});
}
