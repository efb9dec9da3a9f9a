import { readFileSync } from "node:fs";

/** The code blocks of one language in a Markdown file. */
export function blocks(file, language) {
  const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  return Array.from(
    text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")),
    (match) => match[1],
  );
}
