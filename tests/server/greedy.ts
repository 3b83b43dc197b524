// Requests that a browser would not send, written on a socket to a server that the test started.
import { once } from "node:events";
import { connect } from "node:net";

/** With these flags a request can say which address it comes from. */
export const BEHIND_PROXY = ["--proxy", "http://localhost"];

/** The header for that. */
export const from = (address) => ({ "X-Forwarded-For": address });

/** The largest view that the server draws by default. */
export const hugeView = (generation) =>
  `/life/examples/glider?g=${generation}&s=1&wx=0..4095&wy=0..4095`;

/**
 * Sends a request, or the start of one, as fast as the server takes it. `status` is that of the reply, or
 * 0 if none comes. `sent` says whether the server took all before the connection ended.
 */
export async function send(origin, path, { headers = {}, body } = {}) {
  const { host, hostname, port } = new URL(origin);
  const socket = connect(port, hostname).on("error", () => {});
  const status = new Promise((resolve) => {
    socket.once("data", (bytes) => resolve(Number(bytes.toString("latin1", 9, 12))));
    socket.once("close", () => resolve(0));
  });
  await once(socket, "connect");
  const lines = Object.entries({ Host: host, Origin: origin, ...headers })
    .map(([name, value]) => `${name}: ${value}\r\n`);
  const write = (data) => new Promise((resolve) => socket.write(data, resolve));
  await write(`${body ? "POST" : "GET"} ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
  const sent = Promise.all((body ?? []).map(write)).then((errors) => !errors.some(Boolean));
  return { status, sent, hangUp: () => void socket.destroy() };
}

/** Posts `bytes` as all but the last byte of a form, and then nothing more. */
export function stallUpload(origin, bytes, { chunked, headers } = {}) {
  const framing = chunked
    ? { "Transfer-Encoding": "chunked" }
    : { "Content-Length": bytes.length + 1 };
  return send(origin, "/life/examples/glider", {
    headers: { "Content-Type": "multipart/form-data; boundary=x", ...framing, ...headers },
    body: chunked ? [`${bytes.length.toString(16)}\r\n`, bytes, "\r\n"] : [bytes],
  });
}
