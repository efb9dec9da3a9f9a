import { Keyed, make } from "./dom.js";

export interface Choice {
  readonly key: string;
  readonly label: string;
  /** Smaller text under the label. */
  readonly detail?: string;
  readonly chosen: boolean;
  readonly choose: () => void;
}

export interface ChoiceRow {
  readonly element: HTMLLabelElement;
  readonly input: HTMLInputElement;
  readonly label: HTMLElement;
  readonly detail: HTMLElement;
  /** On the page only if the group has pictures. */
  readonly canvas: HTMLCanvasElement;
}

let groups = 0;

/** Real radio buttons or checkboxes, so that keys and screen readers work as they do everywhere. */
export class Choices {
  readonly #rows: Keyed<ChoiceRow>;
  readonly #name = `choices-${String(groups++)}`;
  readonly #hasPictures: boolean;

  constructor(container: HTMLElement, { pictures = false } = {}) {
    this.#rows = new Keyed(container);
    this.#hasPictures = pictures;
  }

  set<Entry extends Choice>(
    choices: readonly Entry[],
    type: "radio" | "checkbox" = "radio",
  ): [Entry, ChoiceRow][] {
    const pairs = this.#rows.set(
      choices,
      ({ key }) => `${type} ${key}`,
      () => this.#create(type),
    );
    for (const [choice, { element, input, label, detail }] of pairs) {
      element.title = label.textContent = choice.label;
      detail.textContent = choice.detail ?? "";
      input.checked = choice.chosen;
      input.onchange = choice.choose;
    }
    return pairs;
  }

  #create(type: string): ChoiceRow {
    const input = make("input", { type, name: this.#name });
    const [label, detail] = [make("span"), make("small")];
    const canvas = make("canvas", { width: 1, height: 1, ariaHidden: "true" });
    const picture = this.#hasPictures ? [canvas] : [];
    const element = make("label", { className: "choice" }, input, ...picture, label, " ", detail);
    return { element, input, label, detail, canvas };
  }
}
