// The glue converts whatever it is given without complaint, so arguments are checked here first.

import { checkNearMisses, checkRange } from "./options.js";
import type { Rect, View } from "./types.js";

/** @internal */
export function text(value: string, what: string): string {
  if (typeof value !== "string")
    throw new TypeError(`${what} must be a string, not ${String(value)}`);
  return value;
}

/** @internal */
export function optionalText(value: string | undefined, what: string): string | undefined {
  return value === undefined ? value : text(value, what);
}

/** @internal */
export function texts(values: readonly string[], what: string): string[] {
  const given: unknown = values;
  if (!Array.isArray(given))
    throw new TypeError(`${what} must be an array of strings, not ${String(given)}`);
  return values.map((value) => text(value, `each of ${what}`));
}

/** @internal */
export function finite(value: number, what: string): number {
  if (!Number.isFinite(value))
    throw new TypeError(`${what} must be a finite number, not ${String(value)}`);
  return value;
}

/** @internal */
export function whole(value: number, what: string, least: number, most: number): number {
  if (!(Number.isInteger(value) && value >= least && value <= most)) {
    const range = `from ${String(least)} to ${String(most)}`;
    throw new RangeError(`${what} must be a whole number ${range}, not ${String(value)}`);
  }
  return value;
}

/** @internal */
export function instance<T>(value: T, kind: abstract new (...all: never[]) => T, what: string): T {
  if (value instanceof kind) return value;
  const given: unknown = value;
  if (given instanceof Promise) throw new TypeError(`expected ${what}, not a promise; await it`);
  throw new TypeError(
    given instanceof Object && "raw" in given
      ? `expected ${what} of this module; those of "spritedoll" and "spritedoll/tools" cannot be mixed`
      : `expected ${what}, not ${String(given)}`,
  );
}

/** @internal Empty for no rectangle. */
export function sides(rect: Rect | undefined, what: string): Int32Array {
  return Int32Array.from(rect ? (["x", "y", "width", "height"] as const) : [], (side) =>
    Math.round(finite((rect as Rect)[side], `the ${side} of ${what}`)),
  );
}

/** @internal */
export function zoomOf(value: number): number {
  return checkRange(finite(value, "zoom"), "zoom", 1 / 16, 256);
}

/** @internal */
export function viewArguments(view: View) {
  checkNearMisses(view, ["x", "y", "width", "height", "zoom", "background"], "a view");
  const { x = 0, y = 0, width, height, zoom = 1, background } = view;
  const area = sides({ x, y, width, height }, "a view");
  return [area, zoomOf(zoom), optionalText(background, "background")] as const;
}
