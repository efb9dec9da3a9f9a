// Says on the page that it is loading, or why it could not. Each page runs this before its game.

const notice = document.querySelector("[role=alert]") as HTMLElement;

function explain(event: Event): void {
  const reason: unknown = event instanceof ErrorEvent ? event.error : undefined;
  const why = reason instanceof Error ? reason.message : "a script did not arrive";
  const again = Object.assign(document.createElement("a"), { href: "", textContent: "Try again" });
  notice.replaceChildren(`The example could not load: ${why}. `, again);
  event.preventDefault();
}

// The failure of a script's request does not bubble, so it is caught on its way down.
addEventListener("error", explain, true);

export function loaded(): void {
  removeEventListener("error", explain, true);
  notice.remove();
}
