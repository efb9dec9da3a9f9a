// Mistakes in options that still leave something to draw. Each is warned of once.

const warned = new Set<string>();

/** @internal */
export function warnOnce(mistake: string, message: () => string): void {
  if (warned.has(mistake)) return;
  warned.add(mistake);
  console.warn(`spritedoll: ${message()}`);
}

/** How many letters must be added, dropped, changed or swapped. Options are checked before the engine starts. */
function edits(from: string, to: string): number {
  const rows: number[][] = [];
  const at = (row: number, column: number) => rows[row]?.[column] ?? Infinity;
  for (let i = 0; i <= from.length; i++) {
    const row: number[] = (rows[i] = [i]);
    for (let j = 1; j <= to.length; j++) {
      const changed = at(i - 1, j - 1) + (from[i - 1] === to[j - 1] ? 0 : 1);
      const isSwap = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      const swapped = isSwap ? at(i - 2, j - 2) + 1 : Infinity;
      row[j] = Math.min(changed, swapped, at(i - 1, j) + 1, at(i, j - 1) + 1);
    }
  }
  return at(from.length, to.length);
}

function nearest(name: string, known: readonly string[]): string | undefined {
  const distance = (option: string) => edits(name.toLowerCase(), option.toLowerCase());
  const near = known.filter((option) => distance(option) <= option.length / 3);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

function ignored(name: string, known: readonly string[], of: string): string {
  const meant = nearest(name, known);
  const remedy = meant ? `did you mean "${meant}"?` : `use ${known.join(", ")}`;
  return `"${name}" is not an option of ${of}, and is ignored; ${remedy}`;
}

/** @internal Warns of any option that is not known. */
export function checkOptions(options: object, known: readonly string[], of: string): void {
  for (const name in options) {
    if (known.includes(name) || Reflect.get(options, name) === undefined) continue;
    warnOnce(`${of}: ${name}`, () => ignored(name, known, of));
  }
}

/** @internal For what may be a game's own object: warns only of what is nearly an option that it lacks. */
export function checkNearMisses(options: object, known: readonly string[], of: string): void {
  for (const name in options) {
    if (known.includes(name) || warned.has(`${of}: ${name}`)) continue;
    const meant = nearest(name, known);
    if (meant && !(meant in options)) {
      warnOnce(`${of}: ${name}`, () => ignored(name, known, of));
    }
    warned.add(`${of}: ${name}`);
  }
}

/** @internal Warns of a finite number that will be taken as the nearest within a range. */
export function checkRange(value: number, name: string, least: number, most: number): number {
  if (Number.isFinite(value) && (value < least || value > most)) {
    const range = `from ${String(least)} ${most === Infinity ? "up" : `to ${String(most)}`}`;
    const taken = String(value < least ? least : most);
    warnOnce(name, () => `${name} runs ${range}, so ${String(value)} is taken as ${taken}`);
  }
  return value;
}

/** @internal Warns of a value that is none of its choices, and will be taken as the first. */
export function checkChoice(value: string, name: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  const all = choices.map((choice) => `"${choice}"`).join(", ");
  warnOnce(name, () => `${name} is one of ${all}, so "${value}" is taken as the first`);
}
