// What a check found, as a folding list for each kind.

import { count, make } from "./dom.js";
import { forThisPage } from "./wording.js";

/** Art with gaps can have tens of thousands of one kind. */
const AT_ONCE = 200;

export interface Finding {
  readonly kind: string;
  readonly isError: boolean;
  readonly place: string;
  readonly message: string;
  readonly remedy: string;
}

function describe({ place, message, remedy }: Finding): HTMLElement {
  return make(
    "li",
    {},
    make("code", {}, place),
    make("p", {}, message),
    make("small", {}, forThisPage(remedy)),
  );
}

function listOf(all: readonly Finding[]): HTMLElement[] {
  const [list, more] = [make("ul"), make("button")];
  const extend = () => {
    const shown = list.childElementCount;
    list.append(...all.slice(shown, shown + AT_ONCE).map(describe));
    const left = all.length - list.childElementCount;
    more.textContent = `Show more (${count(left, "other")})`;
    more.hidden = left === 0;
  };
  more.onclick = extend;
  extend();
  return [list, more];
}

export function listsOf(findings: readonly Finding[]): HTMLElement[] {
  return Array.from(new Set(findings.map(({ kind }) => kind)), (kind) => {
    const all = findings.filter((finding) => finding.kind === kind);
    const badge = make("span", { className: "badge" }, String(all.length));
    const isError = all[0]?.isError ?? false;
    return make(
      "details",
      { open: isError || findings.length <= 10, className: isError ? "error" : "" },
      make("summary", {}, kind, " ", badge),
      ...listOf(all),
    );
  });
}
