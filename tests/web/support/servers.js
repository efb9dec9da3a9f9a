import { createServer } from "node:http";

/** A server on another origin than the page's, for as long as a test runs. */
export async function elsewhere(context, answer) {
  const server = createServer(answer);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
